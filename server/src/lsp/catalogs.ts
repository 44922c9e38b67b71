// The catalogs that have a say about a plugin, and what they must do when its files move.
import path from 'node:path';
import type { Change } from '../core/edits/change';
import type { Move } from '../core/edits/moves';
import { isAtOrBelow, relativePath } from '../workspace/paths';
import type { Plugin, Plugins } from '../workspace/plugins';

/** Changes whose paths count from one folder. */
export interface Batch {
  root: string;
  changes: readonly Change[];
}

export const isCatalog = ({ check }: Plugin): boolean => check.format.kind === 'catalog';

/** A catalog's file, from its root. */
export const catalogFile = ({ check }: Plugin): string => check.format.manifests[0] ?? '';

/** A catalog lists only what lies in its own folder. */
export const catalogsAround = (plugins: Plugins, place: string): Plugin[] =>
  [...plugins.catalogs.values()].filter(({ root }) => isAtOrBelow(place, root));

/** Of some moves between absolute paths, those that stay inside a folder, counted from there. */
export function movesInside(root: string, moves: readonly Move[]): Move[] {
  const isInside = (file: string): boolean => file !== root && isAtOrBelow(file, root);
  return moves
    .filter(({ from, to }) => isInside(from) && isInside(to))
    .map(({ from, to }) => ({ from: relativePath(root, from), to: relativePath(root, to) }));
}

export const absoluteMoves = ({ root, changes }: Batch): Move[] =>
  changes
    .filter((change) => change.kind === 'move')
    .map(({ from, to }) => ({ from: path.join(root, from), to: path.join(root, to) }));
