// A scratch copy of what users receive, in which nothing resolves by luck.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Failure } from '../core/text/failure';
import { join } from '../core/text/paths';
import { Disk } from './disk';
import type { Tracked } from './git/tracked';
import { trackedAround } from './installed-disk';
import { isAtOrBelow, realPath, relativePath } from './paths';
import { attempt } from './read-text';

export interface InstalledCopy {
  /** The copy of the repository, or of the folder when it lies in none. It has no .git. */
  top: string;
  /** The real path of what `top` is a copy of. */
  source: string;
  /** The plugin in it. */
  root: string;
  /** An empty folder beside it, for data and homes. */
  scratch: string;
  inRepository: boolean;
  /** It is also removed when the process exits. */
  remove(): void;
}

/** Where a link is made to lead when users would not have its target. */
const NOWHERE = 'a-link-out-of-the-repository';

/** The folders that are yet to be removed. */
const standing = new Set<string>();

/** A server may have left read-only folders, as Go's module cache does. */
function unlock(folder: string): void {
  fs.chmodSync(folder, 0o700);
  for (const entry of fs.readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) unlock(path.join(folder, entry.name));
}

function removeFolder(folder: string): void {
  standing.delete(folder);
  if (standing.size === 0) process.off('exit', removeAll);
  attempt(() => unlock(folder));
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

function removeAll(): void {
  for (const folder of standing) removeFolder(folder);
}

function writeLink(target: string, link: string, isFolder: boolean): void {
  try {
    fs.symlinkSync(target, link, isFolder ? 'dir' : 'file');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPERM') throw error;
    // So does git, for a Windows user who may not make links.
    fs.writeFileSync(link, target);
  }
}

function copyLink(tracked: Tracked, link: string, to: string): void {
  const end = tracked.resolve(link);
  const isFolder = typeof end !== 'string' && end.kind === 'folder';
  const target = end === 'outside' ? NOWHERE : tracked.targetOf(link);
  writeLink(target || NOWHERE, to, isFolder);
}

function copyTracked(tracked: Tracked, folder: string, top: string): void {
  const listing = tracked.list(folder);
  if (listing instanceof Failure)
    throw new Error(`${path.join(tracked.top, folder)} ${listing.cause}.`);
  fs.mkdirSync(path.join(top, folder), { recursive: true });
  for (const [name, kind] of listing) {
    const relative = join(folder, name);
    const to = path.join(top, relative);
    if (kind === 'folder') {
      copyTracked(tracked, relative, top);
    } else if (kind === 'link') {
      copyLink(tracked, relative, to);
    } else {
      fs.copyFileSync(path.join(tracked.top, relative), to, fs.constants.COPYFILE_FICLONE);
      fs.chmodSync(to, tracked.fileAt(relative)?.entry.mode === 'executable' ? 0o755 : 0o644);
    }
  }
}

function copyWhole(source: string, from: string, to: string): void {
  fs.mkdirSync(to, { recursive: true });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    if (entry.name === '.git') continue;
    const original = path.join(from, entry.name);
    const copy = path.join(to, entry.name);
    if (entry.isDirectory()) {
      copyWhole(source, original, copy);
    } else if (entry.isFile()) {
      fs.copyFileSync(original, copy, fs.constants.COPYFILE_FICLONE);
    } else if (entry.isSymbolicLink()) {
      const target = fs.readlinkSync(original);
      const staysInside = !path.isAbsolute(target) && isAtOrBelow(realPath(original), source);
      const isFolder = fs.existsSync(original) && fs.statSync(original).isDirectory();
      writeLink(staysInside ? target : NOWHERE, copy, isFolder);
    }
  }
}

/**
 * Copies the repository around a plugin: the tracked files, with git's modes and links and the
 * text on disk. Outside a repository it copies the whole folder. Throws when git cannot say what
 * it tracks, or tracks nothing of the plugin.
 */
export function copyAsInstalled(root: string, disk = new Disk()): InstalledCopy {
  const real = realPath(root);
  const tracked = disk.git.trackedAround(real) && trackedAround(disk, real);
  const source = tracked?.top ?? real;
  const relative = relativePath(source, real);
  if (tracked?.isEmptyAt(relative))
    throw new Error(`None of the files in ${root} is in git, so users get nothing. Run git add.`);
  const temporary = realPath(os.tmpdir());
  if (isAtOrBelow(temporary, source))
    throw new Error(
      `The folder for temporary files, ${temporary}, lies in ${source}. Set TMPDIR (on Windows, TEMP) to one outside it.`,
    );

  const home = fs.mkdtempSync(path.join(temporary, 'pluglens-'));
  if (standing.size === 0) process.on('exit', removeAll);
  standing.add(home);
  const remove = (): void => removeFolder(home);
  const top = path.join(home, 'copy', path.basename(source));
  const scratch = path.join(home, 'scratch');
  try {
    fs.mkdirSync(scratch);
    if (tracked) copyTracked(tracked, '', top);
    else copyWhole(source, source, top);
  } catch (error) {
    remove();
    throw error;
  }
  return {
    top,
    source,
    root: path.join(top, relative),
    scratch,
    inRepository: Boolean(tracked),
    remove,
  };
}
