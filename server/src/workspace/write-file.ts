// Writing one file so that a failure leaves it as it was.
import fs from 'node:fs';
import path from 'node:path';
import { own } from '../core/text/records';
import { messageOf } from '../core/text/words';
import { Failure } from '../core/text/failure';
import { attempt } from './read-text';

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would be larger than this system allows',
  EROFS: 'the disk is read-only',
  EACCES: 'permission is lacking',
  EPERM: 'permission is lacking',
  EBUSY: 'another program is using it',
};

export const causeOf = (error: unknown): string =>
  own(CAUSES, (error as NodeJS.ErrnoException).code ?? '') ?? messageOf(error);

/** The mode counts as well as the system's answer, since root may write anything. */
export function isReadOnly(file: string): boolean {
  const stats = attempt(() => fs.statSync(file));
  if (stats instanceof Failure) return false;
  // Windows marks a folder read-only to say that it has its own icon.
  if (stats.isDirectory() && process.platform === 'win32') return false;
  if ((stats.mode & 0o222) === 0) return true;
  return attempt(() => fs.accessSync(file, fs.constants.W_OK)) instanceof Failure;
}

export function refuseReadOnly(file: string): void {
  if (isReadOnly(file)) throw new Error(`${file} is read-only, so nothing was written.`);
}

/** Content that is on the disk in full, under a temporary name. */
export interface Staged {
  commit(): void;
  discard(): void;
}

function writeTemporary(folder: string, content: string | Buffer, mode: number): string {
  const temporary = path.join(folder, `.pluglens-${crypto.randomUUID()}.tmp`);
  const descriptor = fs.openSync(temporary, 'wx', mode);
  try {
    try {
      fs.writeFileSync(descriptor, content);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
  return temporary;
}

function writeOver(file: string, content: string | Buffer): void {
  fs.writeFileSync(file, content, { flag: 'r+' });
  fs.truncateSync(file, Buffer.byteLength(content));
}

/** Writes into the file itself, and puts its old content back if that fails. */
function overwrite(file: string, content: string | Buffer): void {
  const before = fs.readFileSync(file);
  try {
    writeOver(file, content);
  } catch (error) {
    const restored = attempt(() => writeOver(file, before));
    if (!(restored instanceof Failure)) throw error;
    throw new Error(`${causeOf(error)}, and the file is now partly written`, { cause: error });
  }
}

/** New content for an existing file, which keeps its mode, its owner and every link to it. */
export function stageReplacement(file: string, content: string | Buffer): Staged {
  const real = fs.realpathSync.native(file);
  const { mode, uid, gid, nlink } = fs.statSync(real);
  const temporary = writeTemporary(path.dirname(real), content, 0o600);
  const discard = (): void => fs.rmSync(temporary, { force: true });
  const likeness = attempt(() => {
    fs.chownSync(temporary, uid, gid);
    fs.chmodSync(temporary, mode);
  });
  // A swap would cut a hard link, or change the owner. The copy has shown that the content fits.
  const canSwap = nlink === 1 && !(likeness instanceof Failure);
  function commit(): void {
    if (canSwap) return fs.renameSync(temporary, real);
    discard();
    overwrite(real, content);
  }
  return { commit, discard };
}

/** A new file, which waits in `folder` until its own folder exists. */
export function stageCreation(file: string, text: string, folder: string, mode = 0o666): Staged {
  const temporary = writeTemporary(folder, text, mode);
  return {
    commit: () => fs.renameSync(temporary, file),
    discard: () => fs.rmSync(temporary, { force: true }),
  };
}

export function commitNow(staged: Staged): void {
  try {
    staged.commit();
  } finally {
    staged.discard();
  }
}
