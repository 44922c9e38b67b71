// One operation on many plugins, which may share their catalogs.
import { Draft } from '../core/edits/draft';
import { Folder } from '../core/files/folder';
import { checkOf } from '../core/formats/formats';
import type { Plan, Surroundings } from '../core/operations/plan';
import { messageOf } from '../core/text/words';
import type { Disk } from '../workspace/disk';
import { surroundingsOf } from '../workspace/surroundings';
import type { Found } from '../workspace/survey';
import { shown } from './checking';

export interface Plans {
  /** One for the plugins of each top, by its path. */
  plans: Map<string, Plan>;
  /** Why a plugin has no part in them. */
  failures: string[];
}

/** Each plugin is planned on the files as the ones before it leave them. */
export function planAll(
  disk: Disk,
  plugins: readonly Found[],
  planOne: (surroundings: Surroundings) => Plan,
): Plans {
  const tops = new Map<string, { draft: Draft; notes: string[]; refusals: string[] }>();
  const failures: string[] = [];
  for (const { root, site } of plugins) {
    const surroundings = surroundingsOf(disk, root, checkOf(disk.filesOf(root), site));
    const { top, topPath } = surroundings;
    const joined = tops.get(topPath) ?? { draft: new Draft(top.files), notes: [], refusals: [] };
    tops.set(topPath, joined);
    const named = (sentence: string): string =>
      plugins.length > 1 ? `${shown(root)}: ${sentence}` : sentence;
    try {
      const plan = planOne({ ...surroundings, top: new Folder(joined.draft) });
      joined.draft.apply(plan.changes);
      joined.notes.push(...plan.notes.map(named));
      joined.refusals.push(...plan.refusals.map(named));
    } catch (error) {
      failures.push(named(messageOf(error)));
    }
  }
  const plans = new Map<string, Plan>();
  for (const [topPath, { draft, notes, refusals }] of tops)
    plans.set(topPath, { changes: draft.changes(), notes, refusals });
  return { plans, failures };
}
