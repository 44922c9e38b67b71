// Why a server failed, as the tree, a squiggle and a report say it.
import type { MachinePaths } from '../core/operations/snapshot/build';

const EMPTY_OUTPUT = / Its standard error ended with:(\n +…)*$/;

const bare = (line: string): string => line.trim().replace(/[.:;,]$/, '');

/** A crash's error leads its detail, and stands again in the output that is quoted below. */
export function withErrorOnce(detail: string): string {
  const [lead = '', ...rest] = detail.split('\n');
  const news = rest.filter((line) => bare(line) !== bare(lead));
  return [lead, ...news].join('\n').replace(EMPTY_OUTPUT, '');
}

/** The longest path goes first, since one spelling of a folder can hold another. */
export function withPlaceholders(detail: string, paths: MachinePaths): string {
  let shown = detail;
  for (const [path, placeholder] of paths.toSorted(([a], [b]) => b.length - a.length))
    shown = shown.split(path).join(placeholder);
  return shown;
}
