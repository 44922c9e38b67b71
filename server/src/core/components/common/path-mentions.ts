// Paths into the plugin inside strings that have no fixed meaning, such as a hook's command line.
import { posix } from 'node:path';
import type { PluginContext } from '../../engine/component';
import type { Reference, Wanted } from '../../engine/reference';
import type { Folder } from '../../files/folder';
import { translate } from '../../spec/placeholders';
import { descendants, isString, type JsonString, objectIn, within } from '../../syntax/json';
import type { Source } from '../../text/source';
import { inJson } from '../../text/words';

/** `./`, or a placeholder and a slash. Either may follow other words. */
const PATH_HEAD = /(?<![\w./-])\.\/|(\$\{[^{}]{1,200}\})"?\//g;
/** A path has few spaces, and trying every one in a long script would be slow. */
const MOST_SPACES = 8;
const MOST_PATH_LENGTH = 4096;
const PROSE_FIELDS = ['name', 'description'];

/** A path may hold spaces, and a space may end it. The longest reading that exists wins. */
function pathAtStart(folder: Folder, text: string): string {
  const [unquoted = ''] = text.split(/["'\r\n]/, 1);
  const words = unquoted.split(' ', MOST_SPACES + 1);
  for (let length = words.length; length > 1; length--) {
    const path = words.slice(0, length).join(' ');
    if ('real' in folder.locate(path)) return path;
  }
  const [first = ''] = unquoted.split(/[\s;&|)]/, 1);
  return first;
}

function startsIn(value: string): number[] {
  const starts = /^[\w.-]+\//.test(value) && !value.startsWith('./') ? [0] : [];
  for (const { index, 0: head, 1: placeholder } of value.matchAll(PATH_HEAD)) {
    const isOurs = placeholder === undefined || translate(placeholder) === '${PLUGIN_ROOT}';
    if (isOurs) starts.push(index + head.length);
  }
  return starts;
}

/** A path that is written from `base`, at a stretch of a string. */
export function pathReference(node: JsonString, start: number, end: number, base = ''): Reference {
  const written = node.value.slice(start, end);
  const target = posix.join(base, written);
  return {
    kind: 'path',
    target,
    spot: within(node, start, end),
    at: node,
    textAfter(moved) {
      const path = posix.relative(`/root/${moved(base)}`, `/root/${moved(target)}`);
      return inJson(written.endsWith('/') ? `${path}/` : path);
    },
  };
}

export function mentionsIn(folder: Folder, node: JsonString): Reference[] {
  const references: Reference[] = [];
  let reached = 0;
  for (const start of startsIn(node.value)) {
    if (start < reached) continue;
    reached = start + pathAtStart(folder, node.value.slice(start, start + MOST_PATH_LENGTH)).length;
    if (reached > start) references.push(pathReference(node, start, reached));
  }
  return references;
}

/** The strings of a JSON file in which a path may stand. */
export function stringsIn(source: Source): JsonString[] {
  const root = objectIn(source);
  const strings = root ? descendants(root).filter(isString) : [];
  return strings.filter(({ owner }) => !PROSE_FIELDS.includes(owner?.name ?? ''));
}

export function mentionedPaths(
  { folder }: PluginContext,
  source: Source,
  wanted: Wanted,
): Reference[] {
  return stringsIn(source)
    .flatMap((node) => mentionsIn(folder, node))
    .filter(wanted);
}
