// Completions that several kinds offer.
import { posix } from 'node:path';
import type { Suggestion } from '../../engine/assistance';
import type { Cursor } from '../../engine/component';
import type { Folder } from '../../files/folder';
import { LICENSE_IDS } from '../../spec/licenses';
import { type JsonNode, type JsonString, parseJson, stringAt } from '../../syntax/json';
import { Failure } from '../../text/failure';
import { isOpaque } from '../../text/paths';
import { type Spot, textOf } from '../../text/source';

const COMMON_LICENSES = ['MIT', 'Apache-2.0', 'BSD-3-Clause'];

export function licenseSuggestions(over: Spot): Suggestion[] {
  return LICENSE_IDS.map((id) => ({
    label: id,
    kind: 'value',
    over,
    sortText: COMMON_LICENSES.includes(id) ? '0' : id,
  }));
}

/** The spot, with what `rest` matches right after it. Completing in mid-word replaces the whole word. */
export function extended(spot: Spot, rest: RegExp): Spot {
  const { source, end } = spot;
  const following = source.text.slice(end, source.lineAt(end).end);
  return { ...spot, end: end + (rest.exec(following)?.[0].length ?? 0) };
}

/** How paths are written in one kind of text. */
export interface PathSyntax {
  encode: (name: string) => string;
  /** Matches what is left of a path after the cursor. */
  rest: RegExp;
}

/** The folder that a written path leads to. Its segments are compared as they would be written. */
function folderAt(folder: Folder, base: string, written: string, syntax: PathSyntax): string {
  let reached = base;
  for (const segment of written.split('/')) {
    const names = [...folder.entries(reached).keys()];
    const name = names.find((each) => syntax.encode(each) === segment);
    reached = posix.join(reached, name ?? segment);
  }
  return reached === '.' ? '' : reached;
}

/** The entries of the folder that `typed` has reached, replacing the segment that the cursor is in. */
export function pathSuggestions(
  folder: Folder,
  base: string,
  typed: Spot,
  syntax: PathSyntax,
): Suggestion[] {
  const { source } = typed;
  const lastSegment = textOf(typed).lastIndexOf('/') + 1;
  const parent = folderAt(folder, base, textOf(typed).slice(0, lastSegment), syntax);
  const names = [...folder.entries(parent).keys()].filter(
    (name) => !isOpaque(name) && !name.startsWith('.'),
  );
  const start = typed.start + lastSegment;
  // A name that is there already goes as a whole, even one with a space in it.
  const presentEnds = names
    .map(syntax.encode)
    .filter((written) => source.text.startsWith(written, start))
    .map((written) => start + written.length);
  const wholePath = extended(source.spot(start, Math.max(typed.end, ...presentEnds)), syntax.rest);
  const slash = textOf(wholePath).indexOf('/');
  const firstSegment = slash < 0 ? wholePath : source.spot(start, start + slash + 1);

  return names.map((name) => {
    const text = syntax.encode(name);
    const isFolder = folder.locate(posix.join(parent, name)).kind === 'folder';
    if (!isFolder) return { label: name, kind: 'file', over: wholePath, text, filterText: text };
    return {
      label: `${name}/`,
      kind: 'folder',
      over: firstSegment,
      text: `${text}/`,
      filterText: text,
    };
  });
}

/** A JSON string that is being typed in. */
export interface OpenString {
  root: JsonNode;
  node: JsonString;
  /** From after the opening quote to the cursor. */
  typed: Spot;
  /** All between the quotes. Without a closing quote, what follows the cursor may not be its own. */
  content: Spot;
}

export function stringAtCursor({ source, offset }: Cursor): OpenString | undefined {
  const document = parseJson(source);
  if (document instanceof Failure || !document.root) return undefined;
  const node = stringAt(document.root, offset);
  if (!node || offset === node.start) return undefined;
  const isClosed = node.end - node.start > 1 && source.text[node.end - 1] === '"';
  if (isClosed && offset === node.end) return undefined;
  const content = source.spot(node.start + 1, isClosed ? node.end - 1 : offset);
  return { root: document.root, node, typed: source.spot(content.start, offset), content };
}
