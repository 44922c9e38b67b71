// Moving files, with every reference following.
import {
  type Change,
  type Edit,
  editing,
  type Fix,
  merged,
  pathsOf,
  replace,
} from '../edits/change';
import { type Move, relocation } from '../edits/moves';
import type { Folder } from '../files/folder';
import { isWithin, nameOf, parentOf } from '../text/paths';
import type { Source } from '../text/source';
import { ownerOf, type PluginContext, referencesIn } from './component';
import type { Reference } from './reference';

function editsIn(context: PluginContext, source: Source, moved: (path: string) => string): Edit[] {
  const newText = (reference: Reference): string => reference.textAfter(moved);
  const mustFollow = (reference: Reference): boolean => {
    if (newText(reference) === reference.textAfter((path) => path)) return false;
    // A link that reached nothing before is the author's to mend, and may be a sample.
    return reference.kind === 'path' || context.folder.locate(reference.target).kind !== 'missing';
  };
  return referencesIn(context, source, mustFollow).map((reference) =>
    replace(reference.spot, newText(reference)),
  );
}

/** The edits that keep links and configured paths working. They apply before the moves. */
export function referenceEdits(context: PluginContext, moves: readonly Move[]): Change[] {
  const moved = relocation(moves);
  const changes: Change[] = [];
  for (const [path, kind] of context.folder.walk('')) {
    if (kind !== 'file' || !ownerOf(context.components, path)) continue;
    const source = context.folder.peek(path);
    if (!source) continue;
    const edits = editsIn(context, source, moved);
    if (edits.length > 0) changes.push(editing(source, edits));
  }
  return changes;
}

/** A symbolic link survives a move only when what it leads to moves along. */
function keepsLinks(folder: Folder, from: string): boolean {
  const origin = folder.locate(from);
  if (!('real' in origin) || origin.linked) return false;
  const links = folder.walk(from).filter(([, kind]) => kind === 'link');
  return links.every(([path]) => {
    const place = folder.locate(path);
    return 'real' in place && isWithin(place.real, from);
  });
}

/** A file that git ignores where it is, and would not where it goes. */
function exposedBy(folder: Folder, { from, to }: Move): string | undefined {
  const isFolder = folder.locate(from).kind === 'folder';
  const paths = isFolder ? folder.walk(from).map(([path]) => path) : [from];
  const isIgnored = (path: string): boolean => folder.files.ignored(path, 'file');
  return paths.find((path) => isIgnored(path) && !isIgnored(to + path.slice(from.length)));
}

/** Why a move would do harm, as a sentence for the author. Nothing when it is fine. */
export function moveObstacle(folder: Folder, move: Move): string | undefined {
  const { from, to } = move;
  const target = folder.locate(to);
  const onlyCaseChanges = target.kind === 'missing' && target.spelt === from;
  if (!onlyCaseChanges && !folder.isFree(to)) return `There is a folder "${nameOf(to)}" already.`;
  if (isWithin(to, from)) return `${from} cannot move into itself.`;
  if (parentOf(from) !== parentOf(to) && !keepsLinks(folder, from))
    return `A symbolic link in ${from} would break.`;
  const exposed = exposedBy(folder, move);
  return (
    exposed && `Git ignores ${exposed}, and would not after the move. Change .gitignore first.`
  );
}

export const canMove = (folder: Folder, move: Move): boolean =>
  moveObstacle(folder, move) === undefined;

/** Everything that some moves take: the edits first, then the moves. */
export function moveChanges(
  context: PluginContext,
  moves: readonly Move[],
  alongWith: Change[],
): Change[] {
  const edits = merged([...alongWith, ...referenceEdits(context, moves)]);
  return [...edits, ...moves.map((move): Change => ({ kind: 'move', ...move }))];
}

function isLinked(folder: Folder, path: string): boolean {
  const place = folder.locate(path);
  return 'linked' in place && place.linked;
}

export function moveFix(
  context: PluginContext,
  title: string,
  move: Move,
  alongWith: Change[] = [],
): Fix | undefined {
  if (!canMove(context.folder, move)) return undefined;
  const changes = (): Change[] => moveChanges(context, [move], alongWith);
  // A file behind a link has two paths, so edits for different moves could overwrite each other.
  const goesAlone = alongWith.flatMap(pathsOf).some((path) => isLinked(context.folder, path));
  return { title, safety: 'unsafe', changes, moving: goesAlone ? undefined : { move, alongWith } };
}
