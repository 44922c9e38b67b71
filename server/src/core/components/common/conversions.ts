// Fixes that turn a value of the wrong type into the one that was meant.
import { editFix, type Fix, replace } from '../../edits/change';
import { addAfter, setValue, setValueFix } from '../../edits/json-edits';
import {
  field,
  isString,
  type JsonNode,
  type JsonString,
  type Member,
  membersOf,
  stringField,
} from '../../syntax/json';
import type { Schema } from '../../syntax/schema';
import { splitCommandLine } from '../../syntax/shell';
import { textOf } from '../../text/source';

/** npm's form of an author: `Name <email> (url)`. */
export function parseAuthor(text: string): { name?: string; email?: string; url?: string } {
  const email = /<([^<>\s@]+@[^<>\s]+)>|^([^\s<>@]+@[^\s<>]+)$/.exec(text);
  const url = /\((https?:\/\/[^()\s]+)\)/.exec(text);
  const name = text
    .replace(email?.[0] ?? '', '')
    .replace(url?.[0] ?? '', '')
    .trim();
  return { name: name || undefined, email: email?.[1] ?? email?.[2], url: url?.[1] };
}

function repositoryUrlFix(repository: JsonNode): Fix | undefined {
  const url = stringField(repository, 'url');
  if (!url) return undefined;
  const keepsAll = membersOf(repository).every(({ name }) => name === 'type' || name === 'url');
  const safety = keepsAll ? 'safe' : 'manual';
  return setValueFix("Use the repository's URL", safety, repository, url.value);
}

/** For a command that is written as a list of words. */
function splitCommandFix(command: Member): Fix | undefined {
  const { items } = command.value;
  if (!items?.every(isString) || field(command.parent, 'args')) return undefined;
  const [program, ...args] = items.map(({ value }) => value);
  if (program === undefined) return undefined;
  const edits = [setValue(command.value, program)];
  if (args.length > 0) {
    const list = args.map((arg) => JSON.stringify(arg)).join(', ');
    edits.push(addAfter(command, `"args": [${list}]`));
  }
  return editFix('Split into "command" and "args"', 'unsafe', command.source, edits);
}

function toText(node: JsonNode): Fix | undefined {
  if (node.type === 'number' || node.type === 'boolean')
    return setValueFix(`Quote ${textOf(node)}`, 'safe', node, textOf(node));
  if (node.owner?.name === 'repository') return repositoryUrlFix(node);
  if (node.owner?.name === 'command') return splitCommandFix(node.owner);
  return undefined;
}

function splitAtCommas(text: string): string[] {
  const words = text.split(',').map((word) => word.trim());
  return words.filter((word) => word !== '');
}

function toList(node: JsonString): Fix | undefined {
  const isCommandLine = node.owner?.name === 'args';
  const items = isCommandLine ? splitCommandLine(node.value) : splitAtCommas(node.value);
  if (!items) return undefined;
  return setValueFix('Convert to a list', 'unsafe', node, items);
}

function holdsComment(node: JsonNode): boolean {
  if (isString(node)) return false;
  const outsideStrings = textOf(node).replace(/"(?:[^"\\]|\\.)*"/g, '');
  return outsideStrings.includes('//') || outsideStrings.includes('/*');
}

export function conversionFix(node: JsonNode, { type }: Schema): Fix | undefined {
  // Rewriting a value would take the comments inside it along.
  if (holdsComment(node)) return undefined;
  if (type === 'string') return toText(node);
  const isEmptyList = node.items?.length === 0;
  if (type === 'object' && isEmptyList && node.owner)
    return editFix('Change to {}', 'safe', node.source, [replace(node, '{}')]);
  if (!isString(node)) return undefined;
  if (node.owner?.name === 'author')
    return setValueFix('Convert to an author object', 'safe', node, parseAuthor(node.value));
  if (type === 'array') return toList(node);
  return undefined;
}
