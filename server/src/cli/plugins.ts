import fs from 'node:fs';
import path from 'node:path';
import { Failure } from '../core/text/failure';
import { compare } from '../core/text/words';
import { detectAt, foldersBelow, foundInstead, pluginAround } from '../workspace/discover';
import type { Disk } from '../workspace/disk';
import { gitPolicy } from '../workspace/git/run';
import { warn } from './output';

const MOST_SUGGESTED = 5;

function isNamedPlugin(disk: Disk, folder: string): boolean {
  const detection = detectAt(disk, folder, true);
  return detection === 'plugin' || detection === 'tentative';
}

function exists(disk: Disk, target: string): boolean {
  const isListed = disk.has(path.dirname(target), path.basename(target));
  return isListed || fs.existsSync(target);
}

/** The folder that a path stands for, and whether the path was the folder itself. */
function folderOf(disk: Disk, given: string): { folder: string; isFolder: boolean } {
  const target = path.resolve(given);
  const isFolder = fs.statSync(target, { throwIfNoEntry: false })?.isDirectory() ?? false;
  if (!isFolder && !exists(disk, target)) throw new Error(`${given} does not exist.`);
  const folder = isFolder ? target : path.dirname(target);
  const listing = disk.list(folder);
  if (listing instanceof Failure) throw new Error(`${given} ${listing.cause}.`);
  return { folder, isFolder };
}

function pluginsBelow(disk: Disk, folder: string): string[] {
  const below = [...foldersBelow(disk, folder)].filter((each) => each !== folder);
  return below.filter((each) => detectAt(disk, each, false) === 'plugin');
}

/** The plugins at or below a path, or else the one around it. */
function pluginsAt(disk: Disk, given: string): string[] {
  const { folder, isFolder } = folderOf(disk, given);
  const below = isFolder ? pluginsBelow(disk, folder) : [];
  if (isNamedPlugin(disk, folder)) return [folder, ...below];
  if (below.length > 0) return below;
  const around = pluginAround(disk, folder);
  return around ? [around] : [];
}

function nothingAt(disk: Disk, given: string): string {
  const { folder } = folderOf(disk, given);
  return `No plugin found at ${given}. ${foundInstead(disk, folder)}`;
}

/** Every plugin at or below the paths. */
export function findPlugins(disk: Disk, paths: readonly string[]): string[] {
  gitPolicy.workspace = () => paths.map((given) => path.resolve(given));
  const roots = new Set<string>();
  const fruitless: string[] = [];
  for (const given of paths) {
    const found = pluginsAt(disk, given);
    if (found.length === 0) fruitless.push(given);
    for (const root of found) roots.add(root);
  }
  const messages = fruitless.map((given) => nothingAt(disk, given));
  if (roots.size === 0) throw new Error(messages.join('\n'));
  for (const message of messages) warn(message);
  return [...roots].sort(compare);
}

/** The one plugin that a command is to run. It is never guessed from above or below, since its servers will start. */
export function onePlugin(disk: Disk, given: string): string {
  const { folder } = folderOf(disk, given);
  if (isNamedPlugin(disk, folder)) return folder;
  const near = pluginsAt(disk, given).map((root) => path.relative('', root) || '.');
  if (near.length === 0) throw new Error(nothingAt(disk, given));
  const suggested = near.slice(0, MOST_SUGGESTED);
  if (near.length > MOST_SUGGESTED) suggested.push('…');
  throw new Error(`${given} is not a plugin's root. Name one: ${suggested.join(', ')}`);
}
