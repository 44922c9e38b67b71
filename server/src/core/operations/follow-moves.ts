// What should follow moves that have happened already, such as a rename in an editor's file tree.
import { type Change, editing, merged } from '../edits/change';
import { Draft } from '../edits/draft';
import { type Move, relocation } from '../edits/moves';
import type { PluginContext } from '../engine/component';
import { referenceEdits } from '../engine/move';
import { Folder } from '../files/folder';
import { Source } from '../text/source';

export interface FollowUp {
  /** The names that skills take from their folders. */
  names: string[];
  changes: Change[];
}

/** References mean what they meant before the moves, so they are read with the files put back. */
function pathEdits(context: PluginContext, moves: readonly Move[]): Change[] {
  const { folder } = context;
  const before = new Draft(folder.files);
  before.apply(moves.map(({ from, to }) => ({ kind: 'move', from: to, to: from })));
  const moved = relocation(moves);
  const changes = referenceEdits({ ...context, folder: new Folder(before) }, moves);
  return changes
    .filter((change) => change.kind === 'edit')
    .map(({ source, edits }) =>
      editing(new Source(moved(source.file), source.text, source.bom), edits),
    );
}

export function followUp(context: PluginContext, moves: readonly Move[]): FollowUp {
  const { folder } = context;
  const { components } = context.format;
  const standing = moves.filter(
    ({ from, to }) => folder.locate(from).kind === 'missing' && 'real' in folder.locate(to),
  );
  const renamed = standing.flatMap(({ to }) =>
    components.flatMap((component) => component.followFolder?.(context, to) ?? []),
  );
  return {
    names: renamed.map(({ name }) => name),
    changes: merged([...renamed.map(({ change }) => change), ...pathEdits(context, standing)]),
  };
}
