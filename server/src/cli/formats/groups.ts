// The order of a report for reading: what does not load comes first, and repeats stand together.
import { type Finding, SEVERITY_RANK } from '../../core/engine/finding';
import type { Result } from './result';

export interface Found {
  result: Result;
  finding: Finding;
}

/** One finding to show in full, and those that say the same elsewhere. */
export interface Group extends Found {
  repeats: Found[];
}

/** Messages that differ only in a figure, such as a file's size, say the same. */
const keyOf = ({ rule, severity, message }: Finding): string =>
  `${severity} ${rule} ${message.replace(/(?<= )\d[\d,]*(?= )/g, '0')}`;

const rankOf = ({ finding }: Found): number =>
  finding.effect ? -1 : SEVERITY_RANK[finding.severity];

export function groupsOf(results: Result[], joinsRepeats: boolean): Group[] {
  const all = results.flatMap((result) => result.findings.map((finding) => ({ result, finding })));
  all.sort((a, b) => rankOf(a) - rankOf(b));
  if (!joinsRepeats) return all.map((found) => ({ ...found, repeats: [] }));
  const groups = new Map<string, Group>();
  for (const found of all) {
    const key = keyOf(found.finding);
    const group = groups.get(key);
    if (group) group.repeats.push(found);
    else groups.set(key, { ...found, repeats: [] });
  }
  return [...groups.values()];
}
