// Saving what Pluglens produces: snapshots and fixtures.
import fs from 'node:fs';
import path from 'node:path';
import { LOADED_NAMES } from '../core/formats/file-roles';
import type { Snapshot } from '../core/operations/snapshot/build';
import { parseSnapshot } from '../core/operations/snapshot/compare';
import { Failure } from '../core/text/failure';
import { ancestors, isAtOrBelow, relativePath } from './paths';
import { readText } from './read-text';
import { creating, nearestExisting, replacing, runSteps } from './steps';
import { refuseReadOnly } from './write-file';

const isLink = (file: string): boolean =>
  fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;

/** Where a path leads, even if nothing is there yet. */
function targetOf(file: string): string {
  // This throws for links in a circle.
  if (fs.statSync(file, { throwIfNoEntry: false })) return fs.realpathSync.native(file);
  if (!isLink(file)) return path.resolve(file);
  const folder = fs.realpathSync.native(path.dirname(file));
  return targetOf(path.resolve(folder, fs.readlinkSync(file)));
}

export function saveFile(file: string, text: string): void {
  const target = targetOf(file);
  refuseReadOnly(target);
  refuseReadOnly(nearestExisting(path.dirname(target)));
  runSteps(fs.existsSync(target) ? [replacing(file, target, text)] : creating(file, target, text));
}

/** For a path that the user did not type: a link on the way could lead to any file of theirs. */
export function refuseLinks(root: string, file: string): void {
  if (!isAtOrBelow(file, root)) throw new Error(`${file} is outside the plugin.`);
  const link = ancestors(file).find((each) => each.length > root.length && isLink(each));
  if (link !== undefined)
    throw new Error(`${relativePath(root, link)} is a symbolic link, so nothing was written.`);
}

export function readSnapshot(file: string): Snapshot | Failure {
  // A snapshot of many tools may rightly be larger than any file of a plugin.
  const content = readText(file, Buffer.alloc(fs.statSync(file).size + 1));
  return content instanceof Failure ? content : parseSnapshot(content.text);
}

/** Throws unless a snapshot may go there. Returns the snapshot that it would replace. */
export function snapshotToReplace(file: string): Snapshot | undefined {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Error(`${file} is a folder. Name a file for the snapshot.`);
  if (stats && !stats.isFile()) return undefined;
  const names = [file, targetOf(file)].map((each) => path.basename(each).toLowerCase());
  const loaded = LOADED_NAMES.find((name) => names.includes(name.toLowerCase()));
  if (loaded !== undefined)
    throw new Error(`Clients load ${loaded}, so no snapshot is written to ${file}.`);
  if (!stats || stats.size === 0) return undefined;
  const saved = readSnapshot(file);
  if (saved instanceof Failure)
    throw new Error(
      `${file} ${saved.cause}. Only a snapshot is replaced, so delete it or name another file.`,
    );
  return saved;
}

/** Replaces only a snapshot or an empty file, and writes to a device or pipe. Returns what it replaced. */
export function saveSnapshot(file: string, text: string): Snapshot | undefined {
  const replaced = snapshotToReplace(file);
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) fs.writeFileSync(file, text);
  else saveFile(file, text);
  return replaced;
}
