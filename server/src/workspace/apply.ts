import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { applyEdits, type Change, pathsOf } from '../core/edits/change';
import type { Text } from '../core/files/files';
import { Failure } from '../core/text/failure';
import { ancestors, isAtOrBelow } from './paths';
import { readText } from './read-text';

function destinationOf(change: Change): string | undefined {
  if (change.kind === 'create') return change.file;
  return change.kind === 'move' ? change.to : undefined;
}

/** Throws unless every change stays inside the plugin and finds the disk as it expects. */
export function verifyChanges(
  root: string,
  changes: readonly Change[],
  read: (file: string) => Text | Failure = readText,
): void {
  const realRoot = fs.realpathSync.native(root);
  for (const change of changes) {
    for (const relative of pathsOf(change)) {
      const existing =
        ancestors(path.join(root, relative)).find((each) => fs.existsSync(each)) ?? root;
      if (!isAtOrBelow(fs.realpathSync.native(existing), realRoot))
        throw new Error(`${relative} leads outside the plugin, so nothing was changed.`);
    }
    if (change.kind === 'edit') {
      const now = read(path.join(root, change.source.file));
      if (now instanceof Failure || now.text !== change.source.text)
        throw new Error(`${change.source.file} changed in the meantime, so nothing was changed.`);
    }
    const target = destinationOf(change);
    const vacated = changes.some(
      (other) => other.kind === 'move' && other.from.toLowerCase() === target?.toLowerCase(),
    );
    if (
      target !== undefined &&
      !vacated &&
      fs.lstatSync(path.join(root, target), { throwIfNoEntry: false })
    )
      throw new Error(`${target} exists already, so nothing was changed.`);
  }
}

function applyChange(root: string, change: Change): void {
  const at = (relative: string): string => path.join(root, relative);
  switch (change.kind) {
    case 'edit':
      return writeFileAtomic.sync(
        at(change.source.file),
        (change.source.bom ? '\uFEFF' : '') + applyEdits(change.source.text, change.edits),
      );
    case 'remove-bom':
      return writeFileAtomic.sync(
        at(change.source.file),
        fs.readFileSync(at(change.source.file), 'utf8').replace(/^\uFEFF/, ''),
      );
    case 'make-executable': {
      const { mode } = fs.statSync(at(change.file));
      return fs.chmodSync(at(change.file), mode | ((mode & 0o444) >> 2));
    }
    case 'create':
      fs.mkdirSync(path.dirname(at(change.file)), { recursive: true });
      return fs.writeFileSync(at(change.file), change.text, {
        flag: 'wx',
        mode: change.executable ? 0o777 : 0o666,
      });
    case 'move':
      fs.mkdirSync(path.dirname(at(change.to)), { recursive: true });
      return fs.renameSync(at(change.from), at(change.to));
  }
}

/** Each write is atomic and keeps the file's mode and any link to it. */
export function applyChanges(root: string, changes: readonly Change[]): void {
  verifyChanges(root, changes);
  for (const change of changes) applyChange(root, change);
}
