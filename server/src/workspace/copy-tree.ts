import fs from 'node:fs';

function isFreeOrFolder(file: string): boolean {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  return stats === undefined || stats.isDirectory();
}

/** Copies a file or a folder, and keeps the files that are there already. Links stay links. */
export function copyTree(from: string, to: string): void {
  // When a path has an accent, Node on Windows cannot overwrite, and without a filter it crashes.
  // eslint-disable-next-line no-restricted-properties
  fs.cpSync(from, to, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (_, target) => isFreeOrFolder(target),
  });
}
