// Fixes that turn a value of the wrong type into the one that was meant.
import { editFix, type Fix, replace } from '../../edits/change';
import { addAfter, holdsComment, setValue, setValueFix } from '../../edits/json-edits';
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

interface Author {
  name?: string;
  email?: string;
  url?: string;
}

/** npm's form of an author: `Name <email> (url)`. Any other text, such as several authors, stays whole as the name. */
export function parseAuthor(written: string): Author {
  const text = written.trim();
  if (/^[^\s<>@,;:]+@[^\s<>@,;]+$/.test(text)) return { email: text };
  const email = /<([^<>\s@,;]+@[^<>\s@,;]+)>/.exec(text);
  const url = /\((https?:\/\/[^()\s]+)\)/.exec(text);
  const nameEnd = Math.min(email?.index ?? text.length, url?.index ?? text.length);
  const rest = text
    .slice(nameEnd)
    .replace(email?.[0] ?? '', '')
    .replace(url?.[0] ?? '', '');
  if (rest.trim() !== '') return { name: text };
  const name = text.slice(0, nameEnd).trim();
  return { name: name || undefined, email: email?.[1], url: url?.[1] };
}

function personFix(node: JsonString, role: 'author' | 'owner'): Fix | undefined {
  const author = parseAuthor(node.value);
  const { name = '', email, url } = author;
  const holdsAddress = /[<>]|\S@|:\/\//.test(name);
  if (holdsAddress || node.value.trim() === '') return undefined;
  // A catalog's owner must have a name.
  if (role === 'owner' && name === '') return undefined;
  // Of several people, it is not certain whose address this is.
  const mayBeSeveral = /[,;&/+\n]|\sand\s/i.test(name);
  const safety = mayBeSeveral && (email ?? url) ? 'unsafe' : 'safe';
  return setValueFix(`Convert to an ${role} object`, safety, node, author);
}

function repositoryUrlFix(repository: JsonNode): Fix | undefined {
  const url = stringField(repository, 'url');
  if (!url) return undefined;
  const keepsAll = membersOf(repository).every(({ name }) => name === 'type' || name === 'url');
  const hasRepeats = repository.members?.length !== repository.fields?.size;
  const safety = keepsAll && !hasRepeats ? 'safe' : 'manual';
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

const quoteFix = (node: JsonNode, safety: Fix['safety']): Fix =>
  setValueFix('Put the value in quotes', safety, node, textOf(node));

function toText(node: JsonNode): Fix | undefined {
  // `false` more often says that there is no such thing than it spells a word.
  if (node.type === 'boolean') return quoteFix(node, 'unsafe');
  if (node.type === 'number') return quoteFix(node, 'safe');
  const { owner } = node;
  // There the author chooses the names, so they say nothing about the value.
  const isInOpenMap = ['env', 'headers'].includes(owner?.parent.owner?.name ?? '');
  if (!owner || isInOpenMap) return undefined;
  if (owner.name === 'repository') return repositoryUrlFix(node);
  if (owner.name === 'command') return splitCommandFix(owner);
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

export function conversionFix(node: JsonNode, { type }: Schema): Fix | undefined {
  // Rewriting a value would take the comments inside it along.
  if (holdsComment(node)) return undefined;
  if (type === 'string') return toText(node);
  const isEmptyList = node.items?.length === 0;
  if (type === 'object' && isEmptyList && node.owner)
    return editFix('Change to {}', 'safe', node.source, [replace(node, '{}')]);
  if (!isString(node)) return undefined;
  const name = node.owner?.name;
  if (name === 'author' || name === 'owner') return personFix(node, name);
  if (type === 'array') return toList(node);
  return undefined;
}
