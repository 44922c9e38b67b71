// What should follow moves that have happened already, such as a rename in an editor's file tree.
import { type Change, editing, merged } from '../edits/change';
import { Draft } from '../edits/draft';
import { type Move, relocation } from '../edits/moves';
import { ownerOf, type PluginContext } from '../engine/component';
import { following, referenceEdits } from '../engine/move';
import type { Reference } from '../engine/reference';
import { Folder } from '../files/folder';
import { Source } from '../text/source';

export interface FollowUp {
  /** The names that skills take from their folders. */
  names: string[];
  changes: Change[];
}

/** References mean what they meant before the moves, so they are read with the files put back. */
function before(context: PluginContext, moves: readonly Move[]): PluginContext {
  const draft = new Draft(context.folder.files);
  draft.apply(moves.map(({ from, to }) => ({ kind: 'move', from: to, to: from })));
  return { ...context, folder: new Folder(draft) };
}

function pathEdits(context: PluginContext, moves: readonly Move[]): Change[] {
  const moved = relocation(moves);
  return referenceEdits(before(context, moves), moves)
    .filter((change) => change.kind === 'edit')
    .map(({ source, edits }) =>
      editing(new Source(moved(source.file), source.text, source.bom), edits),
    );
}

/** The moves that have not been taken back since. */
const standingOf = ({ folder }: PluginContext, moves: readonly Move[]): Move[] =>
  moves.filter(
    ({ from, to }) => folder.locate(from).kind === 'missing' && 'real' in folder.locate(to),
  );

/** The edit that keeps a catalog's paths working over moves that are still to come. */
export function catalogEdits(
  context: PluginContext,
  file: string,
  moves: readonly Move[],
): Change[] {
  const source = context.folder.peek(file);
  const found = ownerOf(context, file);
  if (!source || !found || moves.length === 0) return [];
  const moved = relocation(moves);
  const breaks = (reference: Reference): boolean =>
    reference.textAfter(moved) !== reference.textAfter((path) => path);
  const broken = found.owner.references(found.context, source, breaks);
  return merged([following(source, broken, moved)]);
}

export function followUpInCatalog(
  context: PluginContext,
  file: string,
  moves: readonly Move[],
): Change[] {
  const standing = standingOf(context, moves);
  return catalogEdits(before(context, standing), file, standing);
}

export function followUp(context: PluginContext, moves: readonly Move[]): FollowUp {
  const standing = standingOf(context, moves);
  // Several formats read one skill, and one of them is enough to name it.
  const renamed = standing.flatMap(({ to }) =>
    context.site.formats
      .flatMap((format) =>
        format.components.flatMap((each) => each.followFolder?.({ ...context, format }, to) ?? []),
      )
      .slice(0, 1),
  );
  return {
    names: renamed.map(({ name }) => name),
    changes: merged([...renamed.map(({ change }) => change), ...pathEdits(context, standing)]),
  };
}
