// Compares the parts that a client had with those that it has.
import { type Fate, isLoaded } from '../../clients/predict';
import type { Part } from '../../engine/verdict';
import { mask } from '../../secrets/masking';
import { entryKey } from '../../spec/server-entry';
import { compare, listed, withLf } from '../../text/words';
import type { Pair, PartChange } from './model';
import { paired } from './pairs';

/** Whether the text of a part's own file differs. */
export type IsRewritten = (parts: Pair<Part>) => boolean;

export const REWRITTEN = 'Its text changed.';

const PROSE_SCOPES = ['skill', 'agent', 'command'];
const ORDER: PartChange['change'][] = ['lost', 'unknown', 'gained', 'changed'];

const descriptionOf = ({ skill, description }: Part): string =>
  withLf(skill?.description ?? description ?? '').trim();

export const reasonOf = ({ finding }: Fate): string | null =>
  finding ? mask(`${finding.message} (${finding.rule})`, 'name') : null;

function descriptionsOf(before?: Part, after?: Part): PartChange['description'] {
  const [old = '', now = ''] = [before, after].map((part) => part && descriptionOf(part));
  return old === now ? null : { before: mask(old) || null, after: mask(now) || null };
}

function changeOf(
  change: PartChange['change'],
  { scope, name }: Part,
  reason: string | null,
  description: PartChange['description'],
): PartChange {
  const kind = scope === 'listing' ? 'entry' : scope;
  return { change, kind, name: mask(name, 'name'), reason, description };
}

/** Only the fields' names, since their values may be secrets. */
function changedFields({ before, after }: Pair<Part>): string[] {
  if (entryKey(before.listing?.remote) !== entryKey(after.listing?.remote)) return ['source'];
  if (!before.entry || !after.entry) return [];
  const old: Record<string, unknown> = { ...before.entry.others, ...before.entry };
  const now: Record<string, unknown> = { ...after.entry.others, ...after.entry };
  const names = new Set([...Object.keys(old), ...Object.keys(now)]);
  names.delete('client');
  names.delete('others');
  return [...names].filter((name) => entryKey(old[name]) !== entryKey(now[name]));
}

function whatChanged(before: Fate, after: Fate, isRewritten: IsRewritten): string | null {
  if (after.outcome === 'harmed' && before.outcome !== 'harmed') return reasonOf(after);
  const parts = { before: before.part, after: after.part };
  const fields = changedFields(parts);
  if (fields.length > 0) return mask(`Its ${listed(fields)} changed.`, 'name');
  // A new description is told by itself.
  if (descriptionOf(before.part) !== descriptionOf(after.part)) return null;
  return PROSE_SCOPES.includes(after.part.scope) && isRewritten(parts) ? REWRITTEN : null;
}

function compareFates(
  { before, after }: Pair<Fate | undefined>,
  isRewritten: IsRewritten,
): PartChange | undefined {
  if (!before || !isLoaded(before)) {
    if (!after || !isLoaded(after)) return undefined;
    return changeOf('gained', after.part, null, descriptionsOf(undefined, after.part));
  }
  if (!after || !isLoaded(after)) {
    const change = after?.outcome === 'unknown' ? 'unknown' : 'lost';
    return changeOf(
      change,
      before.part,
      after ? reasonOf(after) : null,
      descriptionsOf(before.part),
    );
  }
  const reason = whatChanged(before, after, isRewritten);
  const description = descriptionsOf(before.part, after.part);
  if (reason === null && description === null) return undefined;
  return changeOf('changed', after.part, reason, description);
}

const nameKey = ({ part }: Fate): string => JSON.stringify([part.scope, part.name]);

/** Several hooks go by one event's name, so those that are most alike are paired first. */
const FATE_KEYS = [
  (fate: Fate): string => JSON.stringify([nameKey(fate), isLoaded(fate), descriptionOf(fate.part)]),
  (fate: Fate): string => JSON.stringify([nameKey(fate), isLoaded(fate)]),
  nameKey,
];

export function compareParts(fates: Pair<Fate[]>, isRewritten: IsRewritten): PartChange[] {
  const changes = paired(fates, FATE_KEYS).flatMap((each) => compareFates(each, isRewritten) ?? []);
  const rankOf = ({ change }: PartChange): number => ORDER.indexOf(change);
  return changes.sort(
    (a, b) => rankOf(a) - rankOf(b) || compare(a.kind, b.kind) || compare(a.name, b.name),
  );
}
