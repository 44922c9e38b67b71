// Paths into the plugin inside strings that have no fixed meaning, such as a hook's command line.
import { posix } from 'node:path';
import type { PluginContext } from '../../engine/component';
import type { Reference, Wanted } from '../../engine/reference';
import type { Folder } from '../../files/folder';
import { translate } from '../../spec/placeholders';
import {
  descendants,
  isString,
  type JsonNode,
  type JsonString,
  objectIn,
  stringField,
  within,
} from '../../syntax/json';
import type { Source } from '../../text/source';
import { inJson } from '../../text/words';

/** A variable as sh, PowerShell or cmd writes it, with any default. Each form captures the name. */
const VARIABLE = [
  /\$\{((?:env:)?[\w-]{1,99})(?::?[-=?](?:[^{}]|\{[^{}]{0,99}\}){0,200})?\}/,
  /\$((?:env:)?\w{1,99})/,
  /%(\w{1,99})%/,
]
  .map((form) => form.source)
  .join('|');
/** A variable and a slash, with any quotes around that slash. */
const VARIABLE_HEAD = new RegExp(`(?:${VARIABLE})["']?[/\\\\]["']?(?:\\./)?`, 'g');
const ONLY_VARIABLE = new RegExp(`^(?:${VARIABLE})/?$`);
/** `./` at the start of a word or of a value, or a bare path that starts a word or follows its flag. */
const RELATIVE_HEAD =
  /(?<![^\s"'`=:;,&|(<>@])\.\/|(?<=^|\s["']?)(?:--?[\w-]+=)?(?!\.\/)(?=[\w.-]+\/)/g;
const URL = /:\/\/[^\s"';|]*/g;
const CHANGE_OF_FOLDER = /(?<![\w./-])(?:cd|pushd)\s+([^\s;&|]+)/g;
/** What may end a path, and may as well be part of a name. */
const SEPARATOR = /[\s;&|()<>`,:]|$/g;
/** A path has few separators, and trying every one in a long script would be slow. */
const MOST_SEPARATORS = 8;
const MOST_PATH_LENGTH = 4096;
const PROSE_FIELDS = ['name', 'description'];

/** The longest reading that exists wins. Where none does, the path ends at the first separator. */
function pathAtStart(folder: Folder, text: string): string {
  const [unquoted = ''] = text.split(/["'\r\n]/, 1);
  const ends = [...unquoted.matchAll(SEPARATOR)].slice(0, MOST_SEPARATORS + 1);
  const [shortest = '', ...longer] = ends.map(({ index }) => unquoted.slice(0, index));
  return longer.findLast((path) => 'real' in folder.locate(path)) ?? shortest;
}

function namesRoot(variable: RegExpExecArray): boolean {
  const name = variable[1] ?? variable[2] ?? variable[3];
  return translate(`\${${name}}`) === '${PLUGIN_ROOT}';
}

function isRoot(path: string): boolean {
  const variable = ONLY_VARIABLE.exec(path);
  return variable ? namesRoot(variable) : ['.', './'].includes(path);
}

const endOf = ({ index, 0: text }: RegExpExecArray): number => index + text.length;

/** Where relative paths start, as long as they count from the plugin's root. */
function relativeStarts(value: string): number[] {
  const changes = [...value.matchAll(CHANGE_OF_FOLDER)];
  const away = changes.find(({ 1: path = '' }) => !isRoot(path.replaceAll(/["']/g, '')));
  const atHome = away ? value.slice(0, endOf(away)) : value;
  const withoutUrls = atHome.replace(URL, (url) => '_'.repeat(url.length));
  return [...withoutUrls.matchAll(RELATIVE_HEAD)].map(endOf);
}

function startsIn(value: string, startsAtRoot: boolean): number[] {
  const rooted = [...value.matchAll(VARIABLE_HEAD)].filter(namesRoot).map(endOf);
  const relative = startsAtRoot ? relativeStarts(value) : [];
  return [...rooted, ...relative].sort((a, b) => a - b);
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

/** The same, for a path that is written with backslashes and keeps them. */
function windowsReference(node: JsonString, start: number, end: number): Reference {
  const slashed = { ...node, value: node.value.replaceAll('\\', '/') };
  const reference = pathReference(slashed, start, end);
  return {
    ...reference,
    at: node,
    textAfter: (moved) => reference.textAfter(moved).replaceAll('/', inJson('\\')),
  };
}

export function mentionsIn(folder: Folder, node: JsonString, startsAtRoot = true): Reference[] {
  const references: Reference[] = [];
  let reached = 0;
  for (const start of startsIn(node.value, startsAtRoot)) {
    if (start < reached) continue;
    const written = node.value.slice(start, start + MOST_PATH_LENGTH);
    const hasBackslashes = node.value[start - 1] === '\\';
    const text = hasBackslashes ? written.replaceAll('\\', '/') : written;
    reached = start + pathAtStart(folder, text).length;
    if (reached === start) continue;
    const referenceAt = hasBackslashes ? windowsReference : pathReference;
    references.push(referenceAt(node, start, reached));
  }
  return references;
}

/** The strings of a JSON file in which a path may stand. */
export function stringsIn(source: Source): JsonString[] {
  const root = objectIn(source);
  const strings = root ? descendants(root).filter(isString) : [];
  return strings.filter(({ owner }) => !PROSE_FIELDS.includes(owner?.name ?? ''));
}

/** The values of each hook or server whose `cwd` is not the plugin's root. */
function startingElsewhere(source: Source): Set<JsonNode> {
  const root = objectIn(source);
  const values = new Set<JsonNode>();
  for (const object of root ? descendants(root) : []) {
    const cwd = stringField(object, 'cwd');
    if (!cwd || isRoot(cwd.value)) continue;
    for (const node of descendants(object)) values.add(node);
    values.delete(cwd);
  }
  return values;
}

export function mentionsInFile(folder: Folder, source: Source): Reference[] {
  const elsewhere = startingElsewhere(source);
  return stringsIn(source).flatMap((node) => mentionsIn(folder, node, !elsewhere.has(node)));
}

export function mentionedPaths(
  { folder }: PluginContext,
  source: Source,
  wanted: Wanted,
): Reference[] {
  return mentionsInFile(folder, source).filter(wanted);
}
