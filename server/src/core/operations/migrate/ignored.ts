import type { Folder } from '../../files/folder';

/** Whether git ignores a file, or what it links to, but would commit a copy of it at `target`. */
export function wouldExpose(folder: Folder, file: string, target: string): boolean {
  const place = folder.locate(file);
  const names = 'real' in place ? [file, place.real] : [file];
  const isIgnored = names.some((name) => folder.files.ignored(name, 'file'));
  return isIgnored && !folder.files.ignored(target, 'file');
}
