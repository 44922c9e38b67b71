import path from 'node:path';

/** A folder's path without the start and the end that it shares with all the others. Empty when there are none. */
export function distinguishingPart(folder: string, others: string[]): string {
  if (others.length === 0) return '';
  const own = folder.split(path.sep);
  const all = [own, ...others.map((other) => other.split(path.sep))];
  const isShared = (index: number): boolean =>
    all.every((segments) => segments.length > 1 && segments.at(index) === own.at(index));
  while (isShared(0)) for (const segments of all) segments.shift();
  while (isShared(-1)) for (const segments of all) segments.pop();
  return own.join('/');
}
