import fs from 'node:fs';
import path from 'node:path';
import { Failure } from '../core/text/failure';
import { attempt } from './read-text';

/** A relative path with forward slashes. On another drive it still starts with `..`. */
export function relativePath(from: string, to: string): string {
  const relative = path.relative(from, to);
  return (path.isAbsolute(relative) ? `../${relative}` : relative).replaceAll(path.sep, '/');
}

export const isAtOrBelow = (file: string, folder: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

/** A folder and each one above it. */
export function ancestors(folder: string): string[] {
  const folders = [folder];
  for (let each = path.dirname(folder); each !== folders.at(-1); each = path.dirname(each))
    folders.push(each);
  return folders;
}

/** Where a path's links lead, or the path itself when nothing is there. */
export function realPath(file: string): string {
  const real = attempt(() => fs.realpathSync.native(file));
  return real instanceof Failure ? file : real;
}
