import fs from 'node:fs';
import path from 'node:path';
import { Failure } from '../core/text/failure';
import { compare } from '../core/text/words';
import { detectAt, foldersBelow, foundInstead, pluginAround } from '../workspace/discover';
import type { Disk } from '../workspace/disk';
import { warn } from './output';

function isNamedPlugin(disk: Disk, folder: string): boolean {
  const detection = detectAt(disk, folder, true);
  return detection === 'plugin' || detection === 'tentative';
}

/** The folder that a path stands for, and whether the path was the folder itself. */
function folderOf(disk: Disk, given: string): { folder: string; isFolder: boolean } {
  const target = path.resolve(given);
  const isFolder = fs.statSync(target, { throwIfNoEntry: false })?.isDirectory() ?? false;
  if (!isFolder && !disk.has(path.dirname(target), path.basename(target)) && !fs.existsSync(target))
    throw new Error(`${given} does not exist.`);
  const folder = isFolder ? target : path.dirname(target);
  const listing = disk.list(folder);
  if (listing instanceof Failure) throw new Error(`${given} ${listing.cause}.`);
  return { folder, isFolder };
}

function pluginsAt(disk: Disk, given: string): string[] {
  const { folder, isFolder } = folderOf(disk, given);
  const below = isFolder
    ? [...foldersBelow(disk, folder)].filter(
        (each) => each !== folder && detectAt(disk, each, false) === 'plugin',
      )
    : [];
  const found = isNamedPlugin(disk, folder) ? [folder, ...below] : below;
  const around = found.length === 0 ? pluginAround(disk, folder) : undefined;
  return around ? [around] : found;
}

const nothingAt = (disk: Disk, given: string): string =>
  `No plugin found at ${given}. ${foundInstead(disk, folderOf(disk, given).folder)}`;

/** Every plugin at or below the paths. */
export function findPlugins(disk: Disk, paths: readonly string[]): string[] {
  const found = paths.map((given) => pluginsAt(disk, given));
  const messages = paths
    .filter((_, index) => found[index]?.length === 0)
    .map((given) => nothingAt(disk, given));
  if (messages.length === paths.length) throw new Error(messages.join('\n'));
  messages.forEach(warn);
  return [...new Set(found.flat())].sort(compare);
}

/** The one plugin that a command is to run. It is never guessed from above or below, since its servers will start. */
export function onePlugin(disk: Disk, given: string): string {
  const { folder } = folderOf(disk, given);
  if (isNamedPlugin(disk, folder)) return folder;
  const near = pluginsAt(disk, given).map((root) => path.relative('', root) || '.');
  throw new Error(
    near.length > 0
      ? `${given} is not a plugin's root. Name one: ${near.slice(0, 5).join(', ')}${near.length > 5 ? ', …' : ''}`
      : nothingAt(disk, given),
  );
}
