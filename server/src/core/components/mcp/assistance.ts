// Completion and hover inside a server's strings.
import type { Description, Locations, Suggestion } from '../../engine/assistance';
import type { Cursor } from '../../engine/component';
import type { Folder } from '../../files/folder';
import { isExpanded, placeholdersIn } from '../../spec/placeholders';
import { field, type JsonNode, objectIn, stringAt, within } from '../../syntax/json';
import { own } from '../../text/records';
import { holds, type Spot, textOf } from '../../text/source';
import { inJson } from '../../text/words';
import {
  extended,
  type OpenString,
  pathSuggestions,
  type PathSyntax,
  stringAtCursor,
} from '../common/suggestions';
import { serversIn } from './server-fields';

const PLACEHOLDERS: Record<string, string> = {
  '${PLUGIN_ROOT}':
    'The folder that the plugin is installed in. Use it for bundled scripts and configuration.',
  '${PLUGIN_DATA}':
    'A writable folder that the client keeps for this plugin across updates. Use it for caches and state.',
};

const PATH_FIELDS = ['command', 'cwd', 'args', 'env'] as const;
type PathField = (typeof PATH_FIELDS)[number];

const encloses = (outer: Spot | undefined, inner: Spot): boolean =>
  outer !== undefined && outer.start <= inner.start && inner.end <= outer.end;

/** The field of a stdio server that a string belongs to, if it is one that takes paths. */
function pathFieldOf(root: JsonNode | undefined, node: JsonNode): PathField | undefined {
  const server = serversIn(root).find((member) => encloses(member, node))?.value;
  return PATH_FIELDS.find((name) => encloses(field(server, name), node));
}

/** An argument can go on after a path, with a flag or with the next path of a list. */
const IN_STRING: PathSyntax = { encode: inJson, rest: /^[^\s"'\\:;,$}\]]*/ };

function pathsFor(name: PathField, folder: Folder, typed: Spot): Suggestion[] {
  const all = pathSuggestions(folder, '', typed, IN_STRING);
  return all.filter(({ kind }) => name !== 'cwd' || kind === 'folder');
}

/** The entries of the plugin's root, each as the string's whole value. */
function firstPaths(name: PathField, folder: Folder, { typed, content }: OpenString): Suggestion[] {
  return pathsFor(name, folder, typed).map(({ label, kind, text }) => ({
    label: `./${label}`,
    kind,
    over: content,
    text: `./${text}`,
  }));
}

/** What is left of a placeholder after the cursor, given the part before it. */
function restOfPlaceholder(started: string): RegExp {
  if (started === '') return /^\$\{\w*\}/;
  if (started === '$') return /^\{\w*\}/;
  return /^(\w*\}|[A-Z_]*)/;
}

function placeholderSuggestions(typed: Spot): Suggestion[] {
  const text = textOf(typed);
  const started = text === '' ? '' : /\$(\{\w*)?$/.exec(text)?.[0];
  if (started === undefined) return [];
  const over = extended(
    { ...typed, start: typed.end - started.length },
    restOfPlaceholder(started),
  );
  return Object.entries(PLACEHOLDERS).map(([label, documentation]) => ({
    label,
    kind: 'variable',
    over,
    documentation,
  }));
}

const followsColon = ({ source, start }: Spot): boolean =>
  source.text.slice(0, start).trimEnd().endsWith(':');

export function suggestInServer(cursor: Cursor): Suggestion[] {
  const open = stringAtCursor(cursor);
  const name = open && pathFieldOf(open.root, open.node);
  if (!open || !name) return [];
  // Nothing is expanded in a variable's name.
  if (name === 'env' && !followsColon(open.node)) return [];
  const { typed } = open;
  const text = textOf(typed);
  const placeholders = name === 'command' ? [] : placeholderSuggestions(typed);
  const startsPath = (name === 'command' || name === 'cwd') && (text === '' || text === '.');
  if (startsPath) return [...placeholders, ...firstPaths(name, cursor.folder, open)];
  if (placeholders.length > 0) return placeholders;

  const pathHead = name === 'command' ? /^\.\// : /^.*\$\{PLUGIN_ROOT\}\/|^\.\//;
  const head = pathHead.exec(text)?.[0];
  if (head === undefined) return [];
  return pathsFor(name, cursor.folder, { ...typed, start: typed.start + head.length });
}

export function describePlaceholder(
  { source, offset }: Cursor,
  locations: Locations,
): Description | undefined {
  const root = objectIn(source);
  const node = stringAt(root, offset);
  const name = node && pathFieldOf(root, node);
  if (!node || !name || name === 'command') return undefined;
  for (const placeholder of placeholdersIn(node.value).filter(isExpanded)) {
    const at = within(node, placeholder.start, placeholder.end);
    const meaning = own(PLACEHOLDERS, placeholder.text);
    if (!meaning || !holds(at, offset)) continue;
    const here = placeholder.name === 'PLUGIN_ROOT' ? locations.root : locations.data;
    const where = here ?? "a folder in the editor's own storage, made when a server first starts.";
    return { at, paragraphs: [meaning, `Here: ${where}`] };
  }
  return undefined;
}
