// Fixes that turn a value of the wrong type into the one that was meant.
import { editFix, type Fix, replace } from '../../edits/change';
import { addAfter, setValue, setValueFix } from '../../edits/json-edits';
import { field, isString, type JsonNode, membersOf, stringField } from '../../syntax/json';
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

function toText(node: JsonNode): Fix | undefined {
  const { owner, source } = node;
  if (node.type === 'number' || node.type === 'boolean')
    return setValueFix(`Quote ${textOf(node)}`, 'safe', node, textOf(node));
  const url = stringField(node, 'url');
  if (owner?.name === 'repository' && url) {
    const keepsAll = membersOf(node).every(({ name }) => name === 'type' || name === 'url');
    return setValueFix("Use the repository's URL", keepsAll ? 'safe' : 'manual', node, url.value);
  }
  const [program, ...args] = node.items?.every(isString)
    ? node.items.map(({ value }) => value)
    : [];
  if (owner?.name !== 'command' || program === undefined || field(owner.parent, 'args'))
    return undefined;
  const rest =
    args.length > 0
      ? [addAfter(owner, `"args": [${args.map((arg) => JSON.stringify(arg)).join(', ')}]`)]
      : [];
  return editFix('Split into "command" and "args"', 'unsafe', source, [
    setValue(node, program),
    ...rest,
  ]);
}

export function conversionFix(node: JsonNode, { type }: Schema): Fix | undefined {
  const name = node.owner?.name;
  // Rewriting a value would take the comments inside it along.
  if (!isString(node) && /\/[/*]/.test(textOf(node).replace(/"(?:[^"\\]|\\.)*"/g, '')))
    return undefined;
  if (type === 'string') return toText(node);
  if (type === 'object' && node.items?.length === 0 && node.owner)
    return editFix('Change to {}', 'safe', node.source, [replace(node, '{}')]);
  if (!isString(node)) return undefined;
  if (name === 'author')
    return setValueFix('Convert to an author object', 'safe', node, parseAuthor(node.value));
  const items =
    name === 'args'
      ? splitCommandLine(node.value)
      : node.value
          .split(',')
          .map((word) => word.trim())
          .filter(Boolean);
  return type === 'array' && items
    ? setValueFix('Convert to a list', 'unsafe', node, items)
    : undefined;
}
