import fs from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Text } from '../core/files/files';
import { Failure } from '../core/text/failure';
import { relativePath } from './paths';

interface Reader {
  has(folder: string, name: string): boolean;
  read(file: string): Text | Failure;
}

interface Rules {
  /** The .gitignore files that apply in a folder, nearest first. */
  layers: { folder: string; rules: Ignore }[];
  repository?: string;
}

/** What git ignores, worked out from its files. Git itself is never run. */
export class GitIgnores {
  private readonly rules = new Map<string, Rules>();
  private readonly indexes = new Map<string, Buffer>();

  constructor(private readonly disk: Reader) {}

  private inheritedBy(folder: string): Rules {
    if (this.disk.has(folder, '.git')) return { layers: [], repository: folder };
    const parent = path.dirname(folder);
    return parent === folder ? { layers: [] } : this.rulesIn(parent);
  }

  private rulesIn(folder: string): Rules {
    let rules = this.rules.get(folder);
    if (rules) return rules;
    rules = this.inheritedBy(folder);
    const own = this.disk.has(folder, '.gitignore')
      ? this.disk.read(path.join(folder, '.gitignore'))
      : undefined;
    if (own && !(own instanceof Failure))
      rules = {
        ...rules,
        layers: [
          { folder, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(own.text) },
          ...rules.layers,
        ],
      };
    this.rules.set(folder, rules);
    return rules;
  }

  /** Whether a pattern names the path, counting only .gitignore files at or below `top`, or in its repository. */
  matches(top: string, target: string, isFolder: boolean): boolean {
    const { layers, repository } = this.rulesIn(path.dirname(target));
    for (const { folder, rules } of layers) {
      if (!repository && folder.length < top.length) break;
      // What the author opened or named is wanted, even where an outer repository ignores all of it.
      if (folder.length < top.length && rules.ignores(`${relativePath(folder, top)}/`)) continue;
      const { ignored, unignored } = rules.test(
        relativePath(folder, target) + (isFolder ? '/' : ''),
      );
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  private indexOf(repository: string): Buffer {
    let index = this.indexes.get(repository);
    if (!index) {
      // In a worktree or submodule, .git is a file that says where the real folder is.
      const pointer = this.disk.read(path.join(repository, '.git'));
      const file = path.resolve(
        repository,
        pointer instanceof Failure ? '.git' : pointer.text.replace('gitdir:', '').trim(),
        'index',
      );
      index = fs.statSync(file, { throwIfNoEntry: false })?.isFile()
        ? fs.readFileSync(file)
        : Buffer.alloc(8);
      this.indexes.set(repository, index);
    }
    return index;
  }

  /** Whether a clone would lack the path: it is ignored, and was not added by force. */
  leavesOut(root: string, target: string, isFolder: boolean): boolean {
    if (!this.matches(root, target, isFolder)) return false;
    const { repository } = this.rulesIn(path.dirname(target));
    if (repository === undefined) return true;
    const index = this.indexOf(repository);
    // Version 4 of the index shortens its paths, so a search proves nothing there.
    return (
      index[7] !== 4 && !index.includes(relativePath(repository, target) + (isFolder ? '/' : '\0'))
    );
  }
}
