import fs from 'node:fs';
import path from 'node:path';
import { DECIDING_FILE, detect, type Detection } from '../core/formats/detect';
import { NATIVE_MANIFESTS } from '../core/formats/native/native-formats';
import { SKILL_FILE } from '../core/spec/agent-skills';
import { Failure } from '../core/text/failure';
import { isOpaque } from '../core/text/paths';
import type { Disk } from './disk';
import { ancestors } from './paths';

/** What a folder is. Nothing when it has no manifest at its root. */
export function detectAt(disk: Disk, folder: string, named: boolean): Detection | undefined {
  if (!disk.has(folder, DECIDING_FILE)) return undefined;
  const content = disk.read(path.join(folder, DECIDING_FILE));
  const has = (file: string): boolean => {
    const [first = '', ...below] = file.split('/');
    if (!disk.has(folder, first)) return false;
    return below.length === 0 || fs.existsSync(path.join(folder, file));
  };
  return detect({ folder, named, has, text: content instanceof Failure ? '' : content.text });
}

/** Each folder at or below `top`, leaving out what git ignores. Links are not followed. */
export function* foldersBelow(disk: Disk, top: string): Generator<string> {
  const waiting = [top];
  for (let folder = waiting.pop(); folder !== undefined; folder = waiting.pop()) {
    const listing = disk.list(folder);
    if (listing instanceof Failure) continue;
    yield folder;
    for (const [name, kind] of listing) {
      const child = folder.endsWith(path.sep) ? folder + name : folder + path.sep + name;
      if (kind === 'folder' && !isOpaque(name) && !disk.git.ignores(top, child, true))
        waiting.push(child);
    }
  }
}

/** The nearest plugin at or above a folder. */
export const pluginAround = (disk: Disk, folder: string): string | undefined =>
  ancestors(folder).find((each) => detectAt(disk, each, false) === 'plugin');

/** What a folder without plugins holds instead, in words. */
export function foundInstead(disk: Disk, top: string): string {
  for (const folder of foldersBelow(disk, top)) {
    const where = path.relative('', folder) || '.';
    const detection = detectAt(disk, folder, folder === top);
    const native =
      NATIVE_MANIFESTS.find(({ file }) => fs.existsSync(path.join(folder, file)))?.file ??
      (detection === 'native' ? DECIDING_FILE : undefined);
    if (native)
      return `${path.join(where, native)} is a client's native manifest. "pluglens migrate ${where}" adds the portable files.`;
    if (disk.has(folder, SKILL_FILE))
      return `${where} is a skill outside any plugin. "pluglens migrate ${where}" makes it one.`;
    if (detection === 'tentative')
      return `${path.join(where, DECIDING_FILE)} has no "$schema" and no components. Name it to check it anyway.`;
    if (detection) return `${path.join(where, DECIDING_FILE)} belongs to another product.`;
  }
  return 'There is no plugin.json. "pluglens new <folder>" starts a plugin.';
}
