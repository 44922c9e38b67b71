// A plugin's agents, commands and hooks. Each client finds them in its own way, so all are asked.
import { type Fate, isLoaded } from '../../core/clients/predict';
import { byName, MEMBERS, type Part, type Verdict } from '../../core/engine/verdict';
import { mask } from '../../core/secrets/masking';
import type { MemberView } from '../../protocol';
import type { Reader } from './client';
import { placeOf } from './place';
import { partView } from './problems';

interface Member {
  part: Part;
  isOwn: boolean;
  clients: Set<string>;
  loss?: Fate;
}

/** One file can hold many hooks of one event. */
function keyOf({ scope, file, name, range: { start } }: Part): string {
  return scope === 'hook' ? `${start.line} ${start.character} ${file}` : `${name} ${file}`;
}

function gather(list: keyof typeof MEMBERS, own: Part[], readers: Reader[]): Member[] {
  const members = new Map<string, Member>();
  for (const part of own.filter(({ scope }) => scope === MEMBERS[list]))
    members.set(keyOf(part), { part, isOwn: true, clients: new Set() });
  for (const { profile, prediction } of readers) {
    for (const fate of prediction[list]) {
      const key = keyOf(fate.part);
      const member = members.get(key) ?? { part: fate.part, isOwn: false, clients: new Set() };
      members.set(key, member);
      if (isLoaded(fate)) member.clients.add(profile.name);
      else if (fate.outcome === 'lost') member.loss ??= fate;
    }
  }
  return [...members.values()].sort((a, b) => byName(a.part, b.part));
}

export function memberViews(
  list: 'agents' | 'commands' | 'hooks',
  root: string,
  { parts, verdict }: { parts: Part[]; verdict: Verdict },
  readers: Reader[],
): MemberView[] {
  return gather(list, parts, readers).flatMap(({ part, isOwn, clients, loss }): MemberView[] => {
    const description = mask(part.description ?? '');
    const view = { ...partView(root, verdict, part), description };
    if (isOwn) return [{ ...view, clients: [] }];
    if (clients.size > 0) return [{ ...view, clients: [...clients] }];
    if (!loss?.finding) return [];
    return [
      { ...view, clients: [], place: placeOf(root, loss.finding), lost: loss.finding.message },
    ];
  });
}
