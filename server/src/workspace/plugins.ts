import fs from 'node:fs';
import path from 'node:path';
import { conventionFiles } from '../core/config/conventions';
import { PROJECT_FILE } from '../core/config/project';
import type { PluginCheck } from '../core/engine/check';
import { DECIDING_FILE } from '../core/formats/detect';
import { checkOf } from '../core/formats/formats';
import { isOpaque } from '../core/text/paths';
import { Buffers } from './buffers';
import { detectAt, foldersBelow } from './discover';
import { Disk } from './disk';
import { IGNORE_FILE } from './git/ignore-files';
import { ancestors, isAtOrBelow, relativePath } from './paths';
import { isIgnored, Projects, type Settings } from './project';

export interface Plugin {
  root: string;
  check: PluginCheck;
  settings: Settings;
}

/** A plugin, and a file's path in it. */
export interface Within {
  plugin: Plugin;
  file: string;
}

export interface FileEvent {
  path: string;
  /** It was created or deleted, not only changed. */
  structural: boolean;
}

/** What follows from an edit of one document. */
export interface Consequences {
  /** The other files in which findings may have gone. */
  affected: string[];
  /** The plugins, or what is reported for them, may no longer be the same. */
  needsSearch: boolean;
}

/** Past this many events, starting afresh is cheaper than tracing them one by one. */
const MOST_TRACED = 200;

/** The plugins of an editor's folders and open files, kept up to date. */
export class Plugins {
  readonly buffers = new Buffers();
  readonly disk = new Disk(this.buffers.texts);
  readonly all = new Map<string, Plugin>();
  private readonly edited = new Set<string>();
  projects = new Projects(this.disk);
  folders: string[] = [];

  private isPlugin(folder: string): boolean {
    const detection = detectAt(this.disk, folder, this.folders.includes(folder));
    if (detection === 'tentative') return this.buffers.texts.has(path.join(folder, DECIDING_FILE));
    return detection === 'plugin';
  }

  /** Takes a folder in, if it is a plugin that is wanted. */
  private admit(root: string): boolean {
    if (!this.isPlugin(root)) return false;
    const settings = this.projects.settingsFor(root);
    if (isIgnored(settings)) return false;
    const check = this.all.get(root)?.check ?? checkOf(this.disk.filesOf(root));
    this.all.set(root, { root, check, settings });
    return true;
  }

  /** Finds the plugins at and above a path, without a search of the workspace. */
  admitAround(start: string): string[] {
    const admitted: string[] = [];
    for (const folder of ancestors(start)) {
      if (isOpaque(path.basename(folder))) break;
      if (this.admit(folder)) admitted.push(folder);
    }
    return admitted;
  }

  /** Every plugin that holds a path, the nearest first. */
  holding(file: string): Within[] {
    return ancestors(file).flatMap((folder) => {
      const plugin = this.all.get(folder);
      return plugin ? [{ plugin, file: relativePath(folder, file) }] : [];
    });
  }

  /** Searches the folders. It pauses after each, so that the caller can let typing through. */
  *scan(): Generator<void> {
    const found = new Set<string>();
    for (const top of this.folders) {
      for (const folder of foldersBelow(this.disk, top)) {
        if (this.admit(folder)) found.add(folder);
        yield;
      }
    }
    const openFolders = [...this.buffers.texts.keys()].map((file) => path.dirname(file));
    for (const folder of [...openFolders, ...this.folders]) {
      for (const root of this.admitAround(folder)) found.add(root);
    }
    for (const root of this.all.keys()) {
      if (!found.has(root)) this.all.delete(root);
    }
  }

  /** Takes in a document's new text, or that it was closed. Checks read it when they are next asked. */
  edit(file: string, text?: string): Consequences {
    const isOpening = !this.buffers.texts.has(file);
    const isClosing = text === undefined;
    if (isClosing) this.buffers.delete(file);
    else this.buffers.set(file, text);

    // It may have come or gone before a watcher has spoken, or be watched by none.
    const isMisjudged = (isOpening || isClosing) && this.isListedWrongly(file);
    if (isMisjudged) this.notice([{ path: file, structural: true }]);
    if (path.basename(file) === PROJECT_FILE) this.projects = new Projects(this.disk);
    const reshapes = this.reshapes(file);
    const known = this.all.size;
    if (isOpening || reshapes) this.admitAround(path.dirname(file));
    return {
      affected: this.forget(file),
      needsSearch: reshapes || isMisjudged || isClosing || this.all.size !== known,
    };
  }

  private isListedWrongly(file: string): boolean {
    return this.disk.has(path.dirname(file), path.basename(file)) !== fs.existsSync(file);
  }

  /** Whether an edit of this file can change which plugins there are, or what is reported for them. */
  private reshapes(file: string): boolean {
    const folder = path.dirname(file);
    const name = path.basename(file);
    if (name !== DECIDING_FILE) return name === PROJECT_FILE;
    return this.isPlugin(folder) !== this.all.has(folder);
  }

  private forget(file: string): string[] {
    const affected: string[] = [];
    for (const { plugin, file: relative } of this.holding(file)) {
      this.edited.add(plugin.root);
      for (const each of plugin.check.forget(relative)) affected.push(path.join(plugin.root, each));
    }
    return affected.filter((each) => each !== file);
  }

  /** Checks again what edits have touched. Returns the files in which findings may have come. */
  catchUp(): string[] {
    const roots = [...this.edited];
    this.edited.clear();
    return roots.flatMap((root) => {
      const plugin = this.all.get(root);
      if (!plugin) return [];
      const files = [...plugin.check.catchUp(), ...conventionFiles(plugin.check, plugin.settings)];
      return files.map((file) => path.join(root, file));
    });
  }

  private atOrBelow(folder: string): Plugin[] {
    return [...this.all.values()].filter(({ root }) => isAtOrBelow(root, folder));
  }

  /** The folders in which a file decides what git ignores. */
  private governedBy(file: string): string[] {
    const isAtTop = [IGNORE_FILE, '.git'].includes(path.basename(file));
    return isAtTop ? [path.dirname(file)] : this.disk.git.governedBy(file);
  }

  /** The plugins that must be checked afresh after one event. */
  private upsetBy({ path: file, structural }: FileEvent, isStorm: boolean): Plugin[] {
    const around = structural || isStorm ? this.holding(file).map(({ plugin }) => plugin) : [];
    const moved = structural ? this.atOrBelow(file) : [];
    const governed = this.governedBy(file).flatMap((folder) => this.atOrBelow(folder));
    return [...around, ...moved, ...governed];
  }

  /** Takes in what happened on disk. With no events, everything is read again. */
  notice(events?: readonly FileEvent[]): void {
    const isStorm = (events?.length ?? 0) > MOST_TRACED;
    const upset = new Set(
      events?.flatMap((event) => this.upsetBy(event, isStorm)) ?? this.all.values(),
    );
    for (const { plugin, file } of events?.flatMap((event) => this.holding(event.path)) ?? []) {
      if (!upset.has(plugin)) plugin.check.forget(file);
    }
    for (const file of this.buffers.texts.keys()) this.buffers.reread(file);
    const moved = events?.filter(({ structural }) => structural).map((event) => event.path);
    const roots = [...upset].map(({ root }) => root);
    const forGit = events?.filter(
      (event) => event.structural || this.governedBy(event.path).length > 0,
    );
    this.disk.git.forget(forGit?.map((event) => event.path));
    this.disk.forget(moved && [...moved, ...roots]);
    for (const plugin of upset) plugin.check = checkOf(this.disk.filesOf(plugin.root));
    this.projects = new Projects(this.disk);
  }
}
