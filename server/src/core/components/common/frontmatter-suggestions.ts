// Completion in Markdown with frontmatter. It works on lines, since the YAML is broken while a key is half typed.
import type { Suggestion } from '../../engine/assistance';
import type { Cursor } from '../../engine/component';
import { findFences, type Frontmatter } from '../../syntax/frontmatter';
import type { Schema } from '../../syntax/schema';
import { nameOf, parentOf } from '../../text/paths';
import { type Source, type Spot, textOf } from '../../text/source';
import { extended, pathSuggestions, type PathSyntax } from './suggestions';

/** What one kind of file has in its frontmatter. */
export interface Vocabulary {
  fields: Record<string, Schema>;
  values(key: string, over: Spot): Suggestion[];
  detail?(key: string): string | undefined;
}

/** Nothing is there but the start of a --- line. */
export const isBlank = ({ text }: Source): boolean => /^-{0,3}$/.test(text.trimEnd());

const IN_LINK: PathSyntax = {
  encode: (name) =>
    name.replace(/[ ()#?%<>]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`),
  rest: /^[^\s()#?]*/,
};

function linkSuggestions({ folder, source, offset }: Cursor, typed: string): Suggestion[] {
  const target = /\]\(([^()\s:#]*)$/.exec(typed)?.[1];
  if (target === undefined) return [];
  const paths = pathSuggestions(
    folder,
    parentOf(source.file),
    source.spot(offset - target.length, offset),
    IN_LINK,
  );
  // The file itself is no use as a target.
  return target.includes('/') ? paths : paths.filter(({ label }) => label !== nameOf(source.file));
}

function keySuggestions(vocabulary: Vocabulary, block: Spot, over: Spot): Suggestion[] {
  const present = new Set(textOf(block).match(/^[\w-]+(?=:)/gm));
  const absent = Object.entries(vocabulary.fields).filter(([name]) => !present.has(name));
  return absent.map(([name, { description }], index) => ({
    label: name,
    kind: 'field',
    over,
    text: name === 'metadata' ? `metadata:${block.source.eol}  ` : `${name}: `,
    documentation: description,
    sortText: String(index).padStart(2, '0'),
    detail: vocabulary.detail?.(name),
  }));
}

function isInFrontmatter(
  { state, block }: Pick<Frontmatter, 'state' | 'block'>,
  offset: number,
): boolean {
  if (state === 'absent' || offset < block.start) return false;
  return state === 'unclosed' || offset < block.end;
}

/** Keys and values in the frontmatter, and paths in the body's links. */
export function frontmatterSuggestions(cursor: Cursor, vocabulary: Vocabulary): Suggestion[] {
  const { source, offset } = cursor;
  const line = source.lineAt(offset);
  const fences = findFences(source);
  const typed = source.text.slice(line.start, offset);
  if (!isInFrontmatter(fences, offset)) return linkSuggestions(cursor, typed);

  const [head = '', key] = /^([\w-]+): +/.exec(typed) ?? [];
  const over = extended(source.spot(line.start + head.length, offset), /^\S*/);
  if (key !== undefined) return vocabulary.values(key, over);
  const startsKey = /^[\w-]*$/.test(typed) && !textOf(line).includes(':');
  return startsKey ? keySuggestions(vocabulary, fences.block, over) : [];
}
