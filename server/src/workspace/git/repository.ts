import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Failure } from '../../core/text/failure';
import { parentOf } from '../../core/text/paths';
import { ancestors, realPath } from '../paths';
import { Index } from './index-file';
import { runGit } from './run';

/** The root of the nearest repository, worktree or submodule at or above a folder. */
export const repositoryAround = (folder: string): string | undefined =>
  ancestors(folder).find((each) => fs.existsSync(path.join(each, '.git')));

function foldersHolding(paths: readonly string[]): Set<string> {
  const folders = new Set<string>();
  for (const each of paths) {
    for (let folder = parentOf(each); folder && !folders.has(folder); folder = parentOf(folder))
      folders.add(folder);
  }
  return folders;
}

/**
 * What git says of one repository. Each question is one run for the whole repository, made when
 * its answer is first needed. Paths count from the root and use forward slashes.
 */
export class Repository {
  private ignored?: Set<string> | Failure;
  private tracked?: Index | Failure;
  private remoteUrls?: string[];
  private inputFiles?: string[];
  /** Files may have come since git listed the ignored ones. */
  isOutdated = false;

  constructor(readonly root: string) {}

  private listFiles(...options: string[]): string[] | Failure {
    const output = runGit(this.root, ['ls-files', '-z', ...options]);
    if (output instanceof Failure) return output;
    // On macOS git composes accents, which the file system may not.
    const entries = output.normalize().split('\0').slice(0, -1);
    return entries.map((entry) => entry.replace(/\/$/, ''));
  }

  private listIgnored(): Set<string> | Failure {
    this.isOutdated = false;
    const paths = this.listFiles('--others', '--ignored', '--exclude-standard', '--directory');
    if (paths instanceof Failure) return paths;
    // A folder that is listed along with its content is not ignored itself: a new file there would count.
    const entered = foldersHolding(paths);
    return new Set(paths.filter((each) => !entered.has(each)));
  }

  /** Whether git lists this very path as ignored and untracked. It lists nothing below such a folder. */
  listsAsIgnored(relative: string): boolean | Failure {
    this.ignored ??= this.listIgnored();
    return this.ignored instanceof Failure ? this.ignored : this.ignored.has(relative.normalize());
  }

  index(): Index | Failure {
    this.tracked ??= Index.read(this.root);
    return this.tracked;
  }

  /** Whether the index holds this file, or one in this folder. */
  tracks(relative: string): boolean {
    const index = this.index();
    if (index instanceof Failure) return false;
    return index.entryAt(relative) !== undefined || index.hasFolder(relative);
  }

  remotes(): string[] {
    if (!this.remoteUrls) {
      const output = runGit(this.root, ['config', '--get-regexp', '^remote\\..*\\.url$']);
      const lines = output instanceof Failure ? [] : output.trimEnd().split('\n');
      this.remoteUrls = lines.map((line) => line.slice(line.indexOf(' ') + 1));
    }
    return this.remoteUrls;
  }

  private findInputs(): string[] {
    const configHome = process.env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config');
    const usual = path.join(configHome, 'git', 'ignore');
    const outputs = [
      ['rev-parse', '--git-path', 'index', '--git-path', 'config', '--git-path', 'info/exclude'],
      ['config', '--path', '--default', usual, '--get', 'core.excludesFile'],
    ].map((args) => runGit(this.root, args));
    return outputs
      .flatMap((output) => (output instanceof Failure ? [] : output.split('\n')))
      .filter((line) => line !== '' && line !== os.devNull)
      .map((line) => realPath(path.resolve(this.root, line)));
  }

  /** The files besides .gitignore on which the answers depend. A worktree's lie outside it. */
  inputs(): string[] {
    this.inputFiles ??= this.findInputs();
    return this.inputFiles;
  }

  /** The repository's exclude file, then the user's. */
  excludeFiles(): string[] {
    const [, , ...excludes] = this.inputs();
    return excludes;
  }

  reads(file: string): boolean {
    const name = path.basename(file);
    return this.inputs().some((input) => input.endsWith(name) && input === realPath(file));
  }

  /** Has git asked again, when an answer is next needed. */
  forget(changed: string): void {
    this.ignored = undefined;
    this.tracked = undefined;
    this.remoteUrls = undefined;
    if (changed.endsWith(`${path.sep}config`)) this.inputFiles = undefined;
  }
}
