import { changeTo } from '../../edits/json-edits';
import type { Report } from '../../engine/rule';
import { quote } from '../../secrets/masking';
import type { JsonString } from '../../syntax/json';
import { nearestName } from '../../text/names';
import type { NameGrammar } from './dialect';

export function reportBadName(
  name: JsonString | undefined,
  { pattern, words }: NameGrammar,
  cost: string,
  report: Report,
  better = nearestName(name?.value ?? '', 'skill'),
): void {
  if (!name || pattern.test(name.value)) return;
  const isBetter = better !== undefined && pattern.test(better);
  report(name, `${quote(name.value)} is not a valid name, so ${cost}. Use only ${words}.`, {
    fixes: [isBetter && changeTo(name, better, 'unsafe')],
  });
}
