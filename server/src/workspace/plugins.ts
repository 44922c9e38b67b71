import path from 'node:path';
import { PROJECT_FILE } from '../core/config/project';
import type { PluginCheck } from '../core/engine/check';
import { checkOf } from '../core/formats/formats';
import { isOpaque } from '../core/text/paths';
import { Buffers } from './buffers';
import { detectAt, foldersBelow } from './discover';
import { Disk } from './disk';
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

/** The plugins of an editor's folders and open files, kept up to date. */
export class Plugins {
  readonly buffers = new Buffers();
  readonly disk = new Disk(this.buffers.texts);
  readonly all = new Map<string, Plugin>();
  projects = new Projects(this.disk);
  folders: string[] = [];

  isPlugin(folder: string): boolean {
    const detection = detectAt(this.disk, folder, this.folders.includes(folder));
    return (
      detection === 'plugin' ||
      (detection === 'tentative' && this.buffers.texts.has(path.join(folder, 'plugin.json')))
    );
  }

  private admit(root: string): boolean {
    const settings = this.projects.settingsFor(root);
    if (!isIgnored(settings))
      this.all.set(root, {
        check: this.all.get(root)?.check ?? checkOf(this.disk.filesOf(root)),
        root,
        settings,
      });
    return !isIgnored(settings);
  }

  /** Finds the plugins around one file, without a search of the workspace. */
  admitAround(file: string): string[] {
    const above = ancestors(path.dirname(file));
    const opaque = above.findIndex((folder) => isOpaque(path.basename(folder)));
    return (opaque < 0 ? above : above.slice(0, opaque)).filter(
      (folder) => this.isPlugin(folder) && this.admit(folder),
    );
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
        if (this.isPlugin(folder) && this.admit(folder)) found.add(folder);
        yield;
      }
    }
    for (const file of [
      ...this.buffers.texts.keys(),
      ...this.folders.map((folder) => path.join(folder, 'plugin.json')),
    ])
      for (const root of this.admitAround(file)) found.add(root);
    for (const root of this.all.keys()) if (!found.has(root)) this.all.delete(root);
  }

  /** Takes in what happened on disk. With no events, everything is read again. */
  notice(events?: readonly FileEvent[]): void {
    // Starting afresh is cheaper than tracing thousands of changes one by one.
    const isStorm = (events?.length ?? 0) > 200;
    const reset = new Set<Plugin>(events ? [] : this.all.values());
    for (const { path: file, structural } of events ?? []) {
      for (const { plugin, file: relative } of this.holding(file)) {
        if (structural || isStorm) reset.add(plugin);
        else plugin.check.forget(relative);
      }
      // What git ignores depends on files above the plugin too.
      const scope = /(^|[\\/])(\.gitignore|\.git[\\/]index)$/.exec(file);
      if (scope)
        for (const plugin of this.all.values())
          if (isAtOrBelow(plugin.root, file.slice(0, scope.index))) reset.add(plugin);
    }
    const moved = new Set(
      events?.filter(({ structural }) => structural).map((event) => event.path),
    );
    for (const plugin of this.all.values())
      if (ancestors(plugin.root).some((folder) => moved.has(folder))) reset.add(plugin);
    for (const file of this.buffers.texts.keys()) this.buffers.reread(file);
    this.disk.forget(events && [...moved, ...[...reset].map(({ root }) => root)]);
    for (const plugin of reset) plugin.check = checkOf(this.disk.filesOf(plugin.root));
    this.projects = new Projects(this.disk);
  }

  /** Whether an edit of this file can change which plugins there are, or what is reported for them. */
  reshapes(file: string): boolean {
    const [folder, name] = [path.dirname(file), path.basename(file)];
    if (name !== 'plugin.json') return name === PROJECT_FILE;
    return this.isPlugin(folder) !== this.all.has(folder);
  }
}
