// What git's index holds of one repository.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Failure } from '../../core/text/failure';
import { nameOf, parentOf, upFrom } from '../../core/text/paths';
import { attempt } from '../read-text';
import { runGit } from './run';

export interface Entry {
  /** As git spells it. */
  path: string;
  mode: 'file' | 'executable' | 'link' | 'submodule';
  /** The hash of the recorded content. */
  id: string;
}

const MODES: Record<string, Entry['mode']> = {
  '100755': 'executable',
  '120000': 'link',
  '160000': 'submodule',
};

/** In a conflict a path has several entries. This one is the current branch's. */
const OUR_STAGE = '2';
const SHA1_LENGTH = 40;

function isContentOf({ id }: Entry, content: Buffer): boolean {
  const hash = createHash(id.length === SHA1_LENGTH ? 'sha1' : 'sha256');
  return hash.update(`blob ${content.length}\0`).update(content).digest('hex') === id;
}

function contentOnDisk(file: string): Buffer | Failure {
  return attempt(() => {
    const stats = fs.lstatSync(file);
    if (stats.isSymbolicLink()) return Buffer.from(fs.readlinkSync(file).replaceAll(path.sep, '/'));
    return stats.isFile() ? fs.readFileSync(file) : Buffer.alloc(0);
  });
}

/** Paths count from the repository's root. Accents are composed, as git does on macOS. */
export class Index {
  private readonly entries = new Map<string, Entry>();
  private readonly folders = new Set<string>();
  private readonly attributes = new Map<string, Set<string>>();
  private readonly texts = new Map<string, string>();
  private hasAttributes = false;

  private constructor(private readonly root: string) {}

  static read(root: string): Index | Failure {
    const output = runGit(root, ['ls-files', '-z', '--stage']);
    if (output instanceof Failure) return output;
    const index = new Index(root);
    for (const line of output.split('\0').slice(0, -1)) index.add(line);
    return index;
  }

  private add(line: string): void {
    const tab = line.indexOf('\t');
    const [mode = '', id = '', stage] = line.slice(0, tab).split(' ');
    const file = line.slice(tab + 1);
    const key = file.normalize();
    if (this.entries.has(key) && stage !== OUR_STAGE) return;
    this.entries.set(key, { path: file, mode: MODES[mode] ?? 'file', id });
    if (nameOf(key) === '.gitattributes') this.hasAttributes = true;
    for (let each = parentOf(key); each && !this.folders.has(each); each = parentOf(each))
      this.folders.add(each);
  }

  entryAt(relative: string): Entry | undefined {
    return this.entries.get(relative.normalize());
  }

  hasFolder(relative: string): boolean {
    return this.folders.has(relative.normalize());
  }

  /** The submodule at or above a path, spelt as in that path. */
  submoduleAround(relative: string): string | undefined {
    return upFrom(relative).find((each) => this.entryAt(each)?.mode === 'submodule');
  }

  /** One run for each attribute. Users have only the attribute files that git tracks. */
  hasAttribute(entry: Entry, attribute: string): boolean {
    if (!this.hasAttributes) return false;
    let files = this.attributes.get(attribute);
    if (!files) {
      const output = runGit(this.root, ['ls-files', '-z', '--', `:(attr:${attribute})`]);
      files = new Set(output instanceof Failure ? [] : output.split('\0'));
      this.attributes.set(attribute, files);
    }
    return files.has(entry.path);
  }

  /** Git is asked only when the disk holds something else, beyond its line ends. */
  private readText(entry: Entry): string {
    const onDisk = contentOnDisk(path.join(this.root, entry.path));
    if (!(onDisk instanceof Failure)) {
      const text = onDisk.toString();
      // `git add -N` records no content yet.
      if (isContentOf(entry, onDisk) || isContentOf(entry, Buffer.alloc(0))) return text;
      const withoutReturns = text.replaceAll('\r\n', '\n');
      if (isContentOf(entry, Buffer.from(withoutReturns))) return withoutReturns;
    }
    const recorded = runGit(this.root, ['cat-file', 'blob', entry.id]);
    return recorded instanceof Failure ? '' : recorded;
  }

  /** A file's recorded text, or where a link leads. */
  textOf(entry: Entry): string {
    const text = this.texts.get(entry.path) ?? this.readText(entry);
    this.texts.set(entry.path, text);
    return text;
  }

  private isAddedWithLf(entry: Entry): boolean {
    if (this.hasAttribute(entry, '-text')) return false;
    return ['text', 'text=auto', 'eol=lf'].some((each) => this.hasAttribute(entry, each));
  }

  /** Whether a file's first line ends in CRLF in a fresh clone, on any platform. */
  hasCrlf(entry: Entry): boolean {
    if (this.hasAttribute(entry, 'eol=crlf') && !this.hasAttribute(entry, '-text')) return true;
    const isYetToBeAdded = isContentOf(entry, Buffer.alloc(0));
    if (isYetToBeAdded && this.isAddedWithLf(entry)) return false;
    const [firstLine = ''] = this.textOf(entry).split('\n', 1);
    return firstLine.endsWith('\r');
  }
}
