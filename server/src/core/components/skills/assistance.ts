// Completion and hover in a SKILL.md. Completion works on lines, since the YAML is broken while a key is half typed.
import type { Description, Suggestion } from '../../engine/assistance';
import type { Cursor } from '../../engine/component';
import { CLIENT_SKILL_FIELDS, isSkillFile, SKILL_SCHEMA } from '../../spec/agent-skills';
import { findFences, type Frontmatter, yamlText } from '../../syntax/frontmatter';
import type { Schema } from '../../syntax/schema';
import { nameOf, parentOf } from '../../text/paths';
import { own } from '../../text/records';
import { holds, type Source, type Spot, textOf } from '../../text/source';
import { figure } from '../../text/words';
import {
  extended,
  licenseSuggestions,
  pathSuggestions,
  type PathSyntax,
} from '../common/suggestions';
import { wholeField } from './naming';
import { contextCost, type SkillSubject } from './skill-subject';

const ALL_FIELDS: Record<string, Schema> = { ...SKILL_SCHEMA.properties, ...CLIENT_SKILL_FIELDS };

const folderName = ({ file }: Source): string => yamlText(nameOf(parentOf(file)));

function frontmatterSnippet(source: Source): Suggestion {
  const name = folderName(source).replace(/[$}\\]/g, '\\$&');
  const text = `---\nname: ${name}\ndescription: \${1:What it does.} Use when \${2:the user asks for it}.\n---\n\n$0`;
  return {
    label: 'Skill frontmatter',
    kind: 'snippet',
    over: source.lineAt(0),
    text,
    filterText: '--- skill',
  };
}

const IN_LINK: PathSyntax = {
  encode: (name) =>
    name.replace(/[ ()#?%<>]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`),
  rest: /^[^\s()#?]*/,
};

function linkSuggestions({ folder, source, offset }: Cursor, typed: string): Suggestion[] {
  const target = /\]\(([^()\s:#]*)$/.exec(typed)?.[1];
  if (target === undefined) return [];
  const paths = pathSuggestions(
    folder,
    parentOf(source.file),
    source.spot(offset - target.length, offset),
    IN_LINK,
  );
  // The file itself is no use as a target.
  return target.includes('/') ? paths : paths.filter(({ label }) => !isSkillFile(label));
}

function keySuggestions(block: Spot, over: Spot): Suggestion[] {
  const present = new Set(textOf(block).match(/^[\w-]+(?=:)/gm));
  const absent = Object.entries(ALL_FIELDS).filter(([name]) => !present.has(name));
  return absent.map(([name, { description }], index) => ({
    label: name,
    kind: 'field',
    over,
    text: name === 'metadata' ? `metadata:${block.source.eol}  ` : `${name}: `,
    documentation: description,
    sortText: String(index).padStart(2, '0'),
    detail: name in CLIENT_SKILL_FIELDS ? 'some clients only' : undefined,
  }));
}

function isInFrontmatter(
  { state, block }: Pick<Frontmatter, 'state' | 'block'>,
  offset: number,
): boolean {
  if (state === 'absent' || offset < block.start) return false;
  return state === 'unclosed' || offset < block.end;
}

export function suggestInSkill(cursor: Cursor): Suggestion[] {
  const { source, offset } = cursor;
  const line = source.lineAt(offset);
  const isBlank = /^-{0,3}$/.test(source.text.trimEnd());
  if (isBlank) return line.start === 0 ? [frontmatterSnippet(source)] : [];
  const fences = findFences(source);
  const typed = source.text.slice(line.start, offset);
  if (!isInFrontmatter(fences, offset)) return linkSuggestions(cursor, typed);

  const [head = '', key] = /^([\w-]+): +/.exec(typed) ?? [];
  const over = extended(source.spot(line.start + head.length, offset), /^\S*/);
  if (key === 'license') return licenseSuggestions(over);
  if (key === 'name') {
    const upToComment = extended(over, /^( +[^\s#]+)*/);
    return [{ label: folderName(source), kind: 'value', over: upToComment }];
  }
  const startsKey = /^[\w-]*$/.test(typed) && !textOf(line).includes(':');
  return startsKey ? keySuggestions(fences.block, over) : [];
}

export function describeField(skill: SkillSubject, offset: number): Description | undefined {
  const field = [...skill.fields.values()].find((each) => holds(wholeField(each), offset));
  const meaning = field && own(ALL_FIELDS, field.name)?.description;
  if (!field || !meaning) return undefined;
  const at = wholeField(field);
  if (!SKILL_SCHEMA.required?.includes(field.name)) return { at, paragraphs: [meaning] };
  const { description, startupTokens, bodyTokens } = contextCost(skill);
  const length = `The description has ${figure([...description].length)} of 1,024 characters.`;
  const tokens = `Estimated tokens: ${figure(startupTokens)} at start-up, and ${figure(bodyTokens)} more when the skill is chosen.`;
  return { at, paragraphs: [meaning, `${length} ${tokens}`] };
}
