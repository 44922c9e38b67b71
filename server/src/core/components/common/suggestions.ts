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

/** The entries of the folder that `typed` has reached, replacing its last segment. */
export function pathSuggestions(
  folder: Folder,
  base: string,
  typed: Spot,
  encode: (name: string) => string,
): Suggestion[] {
  const text = textOf(typed);
  const lastSegment = text.lastIndexOf('/') + 1;
  const parent = posix.join(base, text.slice(0, lastSegment).replaceAll('%20', ' '));
  const over = { ...typed, start: typed.start + lastSegment };
  const names = [...folder.entries(parent).keys()].filter(
    (name) => !isOpaque(name) && !name.startsWith('.'),
  );
  return names.map((name) => {
    const isFolder = folder.locate(`${parent}/${name}`).kind === 'folder';
    if (isFolder) return { label: `${name}/`, kind: 'folder', over, text: `${encode(name)}/` };
    return { label: name, kind: 'file', over, text: encode(name) };
  });
}

/** A JSON string that is being typed in. */
export interface OpenString {
  root: JsonNode;
  node: JsonString;
  /** From after the opening quote to the cursor. */
  typed: Spot;
  /** All between the quotes. */
  content: Spot;
}

export function stringAtCursor({ source, offset }: Cursor): OpenString | undefined {
  const document = parseJson(source);
  if (document instanceof Failure || !document.root) return undefined;
  const node = stringAt(document.root, offset);
  if (!node || offset === node.start) return undefined;
  const isClosed = node.end - node.start > 1 && source.text[node.end - 1] === '"';
  if (isClosed && offset === node.end) return undefined;
  const content = source.spot(node.start + 1, isClosed ? node.end - 1 : node.end);
  return { root: document.root, node, typed: source.spot(content.start, offset), content };
}
