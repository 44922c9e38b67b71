import { listed } from './words';

export type Named = 'plugin' | 'skill';

const MAX_LENGTH = 64;
/** Letters that carry no accent to strip. */
const SPELLINGS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
};

export const isAscii = (text: string): boolean => /^[\0-\x7f]*$/.test(text);

/** Skill names are compared as the Agent Skills validator does. */
export const normalSkillName = (name: string): string => name.trim().normalize('NFKC');

/** What is wrong with a name. Each fault completes a sentence that starts with the name. */
export function nameFaults(written: string, of: Named): string[] {
  if (written.length <= MAX_LENGTH && /^[a-z0-9]+(-[a-z0-9]+)*$/.test(written)) return [];
  const name = of === 'skill' ? normalSkillName(written) : written;
  if (name === '') return ['is empty'];
  const length = [...name].length;
  const illegal = of === 'skill' ? /[^\p{L}\p{N}-]/gu : /[^A-Za-z0-9.-]/gu;
  const strangers = [...new Set(name.match(illegal))].slice(0, 4);
  const edge = of === 'skill' ? '-' : '-.';
  const mark = (char: string): string => (char === '-' ? 'a hyphen' : 'a period');
  const shown = (char: string): string => (char === ' ' ? 'a space' : JSON.stringify(char));
  const faults: string[] = [];
  if (name !== name.toLowerCase()) faults.push('has upper-case letters');
  if (strangers.length > 0) faults.push(`contains ${listed(strangers.map(shown))}`);
  if (edge.includes(name.charAt(0))) faults.push(`starts with ${mark(name.charAt(0))}`);
  if (edge.includes(name.slice(-1))) faults.push(`ends with ${mark(name.slice(-1))}`);
  if (name.includes('--')) faults.push('has two hyphens in a row');
  if (of === 'plugin' && name.includes('..')) faults.push('has two periods in a row');
  if (length > MAX_LENGTH) faults.push(`has ${length} characters where ${MAX_LENGTH} is the most`);
  return faults;
}

export const isLegalName = (name: string, of: Named): boolean => nameFaults(name, of).length === 0;

/** The nearest name that every client takes, or nothing when too little of the original would be left. */
export function nearestName(name: string, of: Named): string | undefined {
  const latin = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|['’]/gu, '')
    .replace(/[ßæœøłđðþı]/g, (letter) => SPELLINGS[letter] ?? letter);
  const kept = latin.match(/[a-z0-9]/g)?.length ?? 0;
  if (kept === 0 || kept * 2 < (latin.match(/[\p{L}\p{N}]/gu)?.length ?? 0)) return undefined;
  return latin
    .replace(/[^a-z0-9]+/g, (gap) => (of === 'plugin' && /^\.+$/.test(gap) ? '.' : '-'))
    .replace(/^[-.]/, '')
    .slice(0, MAX_LENGTH)
    .replace(/[-.]$/, '');
}

export const NAME_GRAMMAR: Record<Named, string> = {
  plugin: 'Use lower-case letters a to z, digits, and single hyphens or periods between them.',
  skill: 'Use lower-case letters a to z, digits, and single hyphens between them.',
};
