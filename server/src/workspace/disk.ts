import fs from 'node:fs';
import path from 'node:path';
import { Failure, type Files, type Kind, type Listing, type Text } from '../core/files';
import { MAX_FILE_BYTES, TOO_LARGE } from '../core/limits';
import { own } from '../core/spec';
import { GitIgnores } from './git';

export const NOT_UTF8 = 'is not UTF-8 text';

const CAUSES: Record<string, string> = {
  ENOENT: 'no longer exists',
  ENOTDIR: 'is not a folder',
  EISDIR: 'is a folder, not a file',
  ELOOP: 'is a link that leads back to itself',
  EACCES: 'cannot be read for lack of permission',
  EPERM: 'cannot be read for lack of permission',
  ERR_ENCODING_INVALID_ENCODED_DATA: NOT_UTF8,
};

function attempt<T>(action: () => T, causes?: Record<string, string>): T | Failure {
  try {
    return action();
  } catch (error) {
    const { code = 'unknown error' } = error as NodeJS.ErrnoException;
    return new Failure(own(causes, code) ?? own(CAUSES, code) ?? `cannot be read (${code})`);
  }
}

const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

const kindOf = (entry: fs.Dirent | fs.Stats): Kind =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other';

const sharedBuffer = Buffer.allocUnsafeSlow(MAX_FILE_BYTES + 1);

/** Reads no more than fits the buffer and never waits, so neither a huge file nor a pipe can stall a check. */
export function readText(file: string, buffer: Buffer = sharedBuffer): Text | Failure {
  return attempt(() => {
    const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    let size = 0;
    try {
      for (let read = 1; read > 0; size += read)
        read = fs.readSync(descriptor, buffer, size, buffer.length - size, null);
    } finally {
      fs.closeSync(descriptor);
    }
    if (size === buffer.length) return new Failure(TOO_LARGE, true);
    const text = decoder.decode(buffer.subarray(0, size));
    return text.startsWith('\uFEFF') ? { text: text.slice(1), bom: true } : { text, bom: false };
  });
}

/** A relative path with forward slashes. On another drive it still starts with `..`. */
export function relativePath(from: string, to: string): string {
  const relative = path.relative(from, to);
  return (path.isAbsolute(relative) ? `../${relative}` : relative).replaceAll(path.sep, '/');
}

export const isAtOrBelow = (file: string, folder: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

/** A folder and each one above it. */
export function ancestors(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** The file system, with open documents laid over it. Listings are kept until `forget`. */
export class Disk {
  private readonly listings = new Map<string, Listing | Failure>();
  git = new GitIgnores(this);

  /** `buffers` maps absolute paths to unsaved text. */
  constructor(private readonly buffers: ReadonlyMap<string, Text | Failure> = new Map()) {}

  list(folder: string): Listing | Failure {
    let listing = this.listings.get(folder);
    if (!listing) {
      listing = attempt(
        () =>
          new Map(
            fs
              .readdirSync(folder, { withFileTypes: true })
              .map((entry) => [
                entry.name,
                entry.isSymbolicLink() ? ('link' as const) : kindOf(entry),
              ]),
          ),
      );
      this.listings.set(folder, listing);
    }
    return listing;
  }

  has(folder: string, name: string): boolean {
    const listing = this.list(folder);
    return !(listing instanceof Failure) && listing.has(name);
  }

  read(file: string): Text | Failure {
    const buffer = this.buffers.get(file);
    if (!buffer) return readText(file);
    return buffer instanceof Failure || Buffer.byteLength(buffer.text) <= MAX_FILE_BYTES
      ? buffer
      : new Failure(TOO_LARGE, true);
  }

  /** Drops the listings at, above and below some paths, or all of them. */
  forget(paths?: readonly string[]): void {
    const [changed, above] = [new Set(paths), new Set(paths?.flatMap(ancestors))];
    for (const folder of this.listings.keys())
      if (!paths || above.has(folder) || ancestors(folder).some((each) => changed.has(each)))
        this.listings.delete(folder);
    this.git = new GitIgnores(this);
  }

  filesOf(root: string): Files {
    const at = (relative: string): string =>
      relative === ''
        ? root
        : root + path.sep + (path.sep === '/' ? relative : relative.replaceAll('/', path.sep));
    const follow: Files['follow'] = (relative) =>
      attempt(
        () => {
          const real = fs.realpathSync.native(path.isAbsolute(relative) ? relative : at(relative));
          return {
            path: relativePath(fs.realpathSync.native(root), real),
            kind: kindOf(fs.statSync(real)),
          };
        },
        { ENOENT: 'is reached through a link to something that does not exist' },
      );
    return {
      list: (folder) => this.list(at(folder)),
      follow,
      read: (file, real = file) => this.read(at(this.buffers.has(at(file)) ? file : real)),
      executable: (file) =>
        process.platform === 'win32'
          ? undefined
          : ((fs.statSync(at(file), { throwIfNoEntry: false })?.mode ?? 0) & 0o111) !== 0,
      ignored: (relative, kind) => this.git.leavesOut(root, at(relative), kind === 'folder'),
    };
  }
}
