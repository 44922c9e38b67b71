// Makes what a server sends the same on every run, machine and system.
import { isRecord } from '../../text/records';
import { compare } from '../../text/words';

/** Each spelling of the root and data folders on this machine, with its placeholder. */
export type MachinePaths = [path: string, placeholder: string][];

export type Steady = (value: unknown) => unknown;
type Rewrite = (text: string) => string;

/** A path counts only as a whole: a root of /app is not in /apple, or in a URL other than a file's. */
const START = String.raw`(?:(?<=file://)|(?<![\w./-]))`;
const END = String.raw`(?![\w-])`;
/** What may stand before a drive: the third slash of a file URL, or the mark of a long path. */
const BEFORE_DRIVE = String.raw`(?:(?<=file://)/|\\\\\?\\)?`;
const WINDOWS_PATH = /^([A-Za-z]:|\\\\)/;
const WINDOWS_URL = /^file:\/\/\/[A-Za-z]:/;

const NAME = String.raw`[^\s\\/"\x60|,;:]*`;
/** Prose goes on after a space, so without quotes only two plain words before a backslash are one name. */
const TWO_WORDS = String.raw`[\p{L}\p{N}_-]+ [\p{L}\p{N}_-]+(?=\\)`;
const QUOTED_NAME = String.raw`[^\r\n\\/"'\x60|:]*`;
const QUOTE = String.raw`["'\x60]`;

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function plainRewrite(path: string, placeholder: string): Rewrite {
  const pattern = WINDOWS_URL.test(path)
    ? new RegExp(START + literal(path).replace(/(?<=\/[A-Za-z]):/, '(?::|%3A)') + END, 'gi')
    : new RegExp(START + literal(path) + END, 'g');
  return (text) => text.replace(pattern, () => placeholder);
}

/** Takes a folder in any letter case, and gives the path below it forward slashes. */
function windowsRewrite(path: string, placeholder: string, backslash: string): Rewrite {
  const separator = `(?:${literal(backslash)}|/)`;
  const folder = BEFORE_DRIVE + path.split(/[\\/]/).map(literal).join(separator) + END;
  const inQuotes = `(?<=(${QUOTE}))${folder}((?:${separator}${QUOTED_NAME})*)(?=\\1)`;
  const inProse = `${START}${folder}((?:${separator}(?:${TWO_WORDS}|${NAME}))*)`;
  const pattern = new RegExp(`${inQuotes}|${inProse}`, 'giu');
  return (text) =>
    text.replace(pattern, (_whole, _quote, quoted?: string, bare?: string) => {
      const below = quoted ?? bare ?? '';
      return placeholder + below.replaceAll(backslash, '/');
    });
}

function rewritesOf([path, placeholder]: MachinePaths[number]): Rewrite[] {
  if (!WINDOWS_PATH.test(path) || !placeholder.startsWith('${'))
    return [plainRewrite(path, placeholder)];
  // JSON and program text double each backslash.
  return ['\\', '\\\\'].map((backslash) => windowsRewrite(path, placeholder, backslash));
}

/** Prose may come from a file that git checked out with CRLF. In a default or an enum, CRLF is meant. */
const isProse = (key: string): boolean => key === 'description' || key === 'title';

function rewritten(value: unknown, rewrites: Rewrite[], key = ''): unknown {
  if (typeof value === 'string') {
    const text = isProse(key) ? value.replaceAll('\r\n', '\n') : value;
    return rewrites.reduce((each, rewrite) => rewrite(each), text);
  }
  if (Array.isArray(value)) return value.map((item) => rewritten(item, rewrites));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .sort(([a], [b]) => compare(a, b))
      .map(([name, each]) => [name, rewritten(each, rewrites, name)]),
  );
}

/** The data folder may lie inside the root, so the longer path goes first. */
const rewritesFor = (paths: MachinePaths): Rewrite[] =>
  paths.toSorted(([a], [b]) => b.length - a.length).flatMap(rewritesOf);

/** Puts keys in order, and placeholders for paths. */
export function steadying(paths: MachinePaths): Steady {
  const rewrites = rewritesFor(paths);
  return (value) => rewritten(value, rewrites);
}

/** All that could be a path after a placeholder. A backslash after a space starts something else. */
const AFTER_PLACEHOLDER = /\$\{PLUGIN_(?:ROOT|DATA)\}[\\/](?:[^\n\\]|(?<!\s)\\)*/g;

const withAnySlashes: Rewrite = (text) =>
  text.replace(AFTER_PLACEHOLDER, (path) => path.replaceAll('\\', '/'));

/** For comparing only. A snapshot of release 0.1.0 may hold backslashes, and spellings of a path that it missed. */
export const comparable = <T>(offers: T[], paths: MachinePaths): T[] =>
  rewritten(offers, [...rewritesFor(paths), withAnySlashes]) as T[];
