import fs from 'node:fs';
import path from 'node:path';
import type { TextEdit, WorkspaceEdit } from 'vscode-languageserver/node';
import { type Change, type Edit, editing, merged, pathsOf } from '../core/edits/change';
import { afterMoves, type Move, renamesFor } from '../core/edits/moves';
import { catalogEdits } from '../core/operations/follow-moves';
import { Failure } from '../core/text/failure';
import { type Position, Source } from '../core/text/source';
import { applyChanges, removeEmptied, verifyChanges } from '../workspace/apply';
import { relativePath } from '../workspace/paths';
import { readText } from '../workspace/read-text';
import { absoluteMoves, type Batch, catalogFile, catalogsAround, movesInside } from './catalogs';
import type { Context } from './context';
import { tell } from './notices';
import { uriOf } from './uris';

type Step = NonNullable<WorkspaceEdit['documentChanges']>[number];

const START = { line: 0, character: 0 };

export function textEdits(
  { plugins }: Context,
  root: string,
  source: Source,
  edits: readonly Edit[],
): TextEdit[] {
  const shift = plugins.buffers.holdsMark(path.join(root, source.file)) ? 1 : 0;
  const at = (offset: number): Position => {
    const { line, character } = source.position(offset);
    return { line, character: line === 0 ? character + shift : character };
  };
  return edits.map(({ start, end, text }) => ({
    range: { start: at(start), end: at(end) },
    newText: text,
  }));
}

const overlap = (a: Edit, b: Edit): boolean => a.start < b.end && b.start < a.end;

/** Adds the edits of other folders. A catalog can lie inside its plugin, whose edits then go first. */
function joined({ root, changes }: Batch, others: readonly Batch[]): readonly Change[] {
  const made = changes.filter((change) => change.kind === 'edit');
  const added = others.flatMap((other) =>
    other.changes
      .filter((change) => change.kind === 'edit')
      .map(({ source, edits }) => {
        const file = relativePath(root, path.join(other.root, source.file));
        const taken = made
          .filter((each) => each.source.file === file)
          .flatMap((each) => each.edits);
        const free = edits.filter((edit) => !taken.some((each) => overlap(each, edit)));
        return editing(new Source(file, source.text, source.bom), free);
      }),
  );
  return added.length > 0 ? merged([...changes, ...added]) : changes;
}

/** One edit for a folder's changes and the catalogs' around it. It throws if a file is no longer as they expect. */
export function editOfBatches(
  context: Context,
  own: Batch,
  others: readonly Batch[],
  forPreview = false,
): WorkspaceEdit {
  for (const { root, changes } of [own, ...others])
    verifyChanges(root, changes, (file) => context.plugins.disk.read(file));
  return inEditorTerms(context, own.root, joined(own, others), forPreview);
}

/** The changes that an editor can make and undo as one step. Catalogs follow their moves. */
export function workspaceEdit(
  context: Context,
  root: string,
  changes: readonly Change[],
  forPreview = false,
): WorkspaceEdit {
  const own = { root, changes };
  const moves = absoluteMoves(own);
  const catalogs = moves.length > 0 ? catalogsAround(context.plugins, root) : [];
  const following = catalogs.map((catalog) => ({
    root: catalog.root,
    changes: catalogEdits(
      catalog.check.context(),
      catalogFile(catalog),
      movesInside(catalog.root, moves),
    ),
  }));
  return editOfBatches(context, own, following, forPreview);
}

/**
 * VS Code undoes a run of text edits as one, and reopens their files for it. A text edit that stands
 * alone between two new files is lost to undo once its file is closed, and stops the whole undo.
 */
function creatingFirst(steps: Step[]): Step[] {
  const creates = (step: Step): boolean => 'kind' in step && step.kind === 'create';
  return [...steps.filter(creates), ...steps.filter((step) => !creates(step))];
}

/**
 * Moves go first, since an editor saves the edited files by the paths that the edits name. A preview needs
 * the other order, to find the text that it shows.
 */
function inEditorTerms(
  context: Context,
  root: string,
  changes: readonly Change[],
  forPreview: boolean,
): WorkspaceEdit {
  const { documents } = context;
  const moves = changes.filter((change) => change.kind === 'move');
  const first = forPreview ? [] : moves;
  const uri = (file: string): string => uriOf(documents, path.join(root, file));
  const editOf = (file: string, edits: TextEdit[], version: number | null = null): Step => ({
    textDocument: { uri: uri(file), version },
    edits,
  });
  /** Other editors refuse a name that seems taken. VS Code sees that it is the same file. */
  function renamingOf(move: Move): Step[] {
    const seemsTaken = !context.host && fs.existsSync(path.join(root, move.to));
    const renames = seemsTaken ? renamesFor(move) : [move];
    return renames.map(({ from, to }) => ({ kind: 'rename', oldUri: uri(from), newUri: uri(to) }));
  }
  function stepsOf(change: Change): Step[] {
    if (change.kind === 'move') return renamingOf(change);
    if (change.kind === 'create') {
      const filling = { range: { start: START, end: START }, newText: change.text };
      return [{ kind: 'create', uri: uri(change.file) }, editOf(change.file, [filling])];
    }
    if (change.kind !== 'edit') return [];
    const file = afterMoves(change.source.file, first);
    const open = file === change.source.file ? documents.get(uri(file)) : undefined;
    return [editOf(file, textEdits(context, root, change.source, change.edits), open?.version)];
  }
  /** A moved file has no version under its new name, so an empty edit under the old name carries it. */
  function versionCheckOf(change: Change): Step[] {
    if (change.kind !== 'edit') return [];
    const { file } = change.source;
    const open = documents.get(uri(file));
    return open && afterMoves(file, first) !== file ? [editOf(file, [], open.version)] : [];
  }
  const checks = context.host ? changes.flatMap(versionCheckOf) : [];
  const steps = [...new Set([...first, ...changes])].flatMap(stepsOf);
  return { documentChanges: [...checks, ...(moves.length > 0 ? steps : creatingFirst(steps))] };
}

/** A byte order mark, line ends and a mode have no place in a workspace edit. */
function actsOnDisk(change: Change): boolean {
  if (change.kind === 'edit') return change.changesLineEnds === true;
  return change.kind === 'remove-bom' || change.kind === 'make-executable';
}

function deedOf({ kind }: Change, file: string): string {
  if (kind === 'remove-bom') return `Removed the byte order mark of "${file}"`;
  if (kind === 'make-executable') return `Made "${file}" executable`;
  return `Converted "${file}" to LF`;
}

function applyOnDisk(context: Context, root: string, change: Change): void {
  const { plugins, updater } = context;
  const [relative = ''] = pathsOf(change);
  const file = path.join(root, relative);
  const saved = readText(file);
  const open = plugins.disk.read(file);
  const isUnsaved =
    !(saved instanceof Failure) && !(open instanceof Failure) && saved.text !== open.text;
  if (change.kind !== 'make-executable' && isUnsaved)
    throw new Error('Save the file first: this fix changes it on disk.');
  applyChanges(root, [change]);
  updater.noticed([{ path: file, structural: false }]);
  const next = 'If git tracks the file, run git add on it and commit.';
  tell(context, `${deedOf(change, relative)} on disk, which Undo does not take back. ${next}`);
}

export async function applyInEditor(
  context: Context,
  root: string,
  label: string,
  changes: readonly Change[],
): Promise<void> {
  const inEditor = changes.filter((change) => !actsOnDisk(change));
  const edit = workspaceEdit(context, root, inEditor);
  for (const change of changes.filter(actsOnDisk)) applyOnDisk(context, root, change);
  if (edit.documentChanges?.length === 0) return;
  const { applied, failureReason } = await context.connection.workspace.applyEdit({ label, edit });
  if (!applied)
    throw new Error(
      `The editor did not apply "${label}". ${failureReason ?? 'A file may have changed in the meantime.'}`,
    );
  removeEmptied(root, changes);
}
