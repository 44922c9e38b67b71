import type { Folder } from '../../files/folder';
import { SKILL_FILE } from '../../spec/agent-skills';
import { nameOf, parentOf, upFrom } from '../../text/paths';

/** The file at a path, or the files below it. */
export function filesAt(folder: Folder, path: string): string[] {
  if (folder.locate(path).kind !== 'folder') return [path];
  return folder.walk(path === '.' ? '' : path).map(([file]) => file);
}

/** The folders at or below a path that have a SKILL.md. */
export function skillFoldersIn(folder: Folder, path: string): string[] {
  return filesAt(folder, path)
    .filter((file) => nameOf(file) === SKILL_FILE && file !== path)
    .map(parentOf);
}

export function outermost(paths: string[]): string[] {
  const all = new Set(paths);
  return [...all].filter((path) => !upFrom(parentOf(path)).some((above) => all.has(above)));
}
