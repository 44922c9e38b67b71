import { applyEdits, type Change, editing, pathsOf } from '../../edits/change';
import type { Folder } from '../../files/folder';

/** The same changes, with the file at `from` copied and overwritten instead of moved and made anew. */
function overwriting(folder: Folder, changes: Change[], from: string, to: string): Change[] {
  const source = folder.peek(from);
  const place = folder.locate(from);
  // Overwriting would write through a link, and would leave a byte order mark in the portable file.
  if (!source || source.bom || place.kind !== 'file' || place.linked) return changes;

  const own = changes.filter((change) => pathsOf(change)[0] === from);
  const created = own.find((change) => change.kind === 'create');
  if (!created) return changes;
  const edits = own.flatMap((change) => (change.kind === 'edit' ? change.edits : []));
  return [
    { kind: 'create', file: to, text: applyEdits(source.text, edits) },
    ...changes.filter((change) => !own.includes(change)),
    editing(source, [{ start: 0, end: source.text.length, text: created.text }]),
  ];
}

/**
 * An editor's preview knows one file for each path. Where a native file moves away and a portable one
 * takes its place, it would show the new text put in front of the old.
 */
export function forPreview(folder: Folder, changes: Change[]): Change[] {
  const created = new Set(changes.filter(({ kind }) => kind === 'create').flatMap(pathsOf));
  let result = changes;
  for (const change of changes) {
    if (change.kind !== 'move' || !created.has(change.from)) continue;
    result = overwriting(folder, result, change.from, change.to);
  }
  return result;
}
