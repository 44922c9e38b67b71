import { posix } from 'node:path';
import { parentOf } from '../text/paths';
import type { Source, Spot } from '../text/source';
import { parseInSections } from './markdown-parser';

/** A link or image that names a file. The spot covers the path, without any #fragment. */
export interface FileLink extends Spot {
  /** The path as written, with escapes undone. */
  written: string;
  /** Relative to the plugin's root; it starts with `..` when it leaves it. */
  target: string;
}

const HTML_TARGET = /\b(?:src|href)=["']([^"'\r\n]*)/g;

function decode(path: string): string {
  const plain = path.replace(/\\([()[\]_* ])/g, '$1').replaceAll('&amp;', '&');
  try {
    return decodeURIComponent(plain);
  } catch {
    // A bare % is part of the name.
    return plain;
  }
}

function fileLink(source: Source, from: number, destination: string): FileLink | undefined {
  const start = destination.startsWith('<') ? from + 1 : from;
  const path = destination.replace(/^<|>$/g, '').replace(/[#?].*/s, '');
  // Addresses and site paths name no file of the plugin.
  if (path === '' || /^([a-z][a-z0-9+.-]*:|\/|www\.)/i.test(path)) return undefined;
  const written = decode(path);
  return {
    source,
    start,
    end: start + path.length,
    written,
    target: posix.join(parentOf(source.file), written).replace(/\/$|^\.\/?$/, ''),
  };
}

function htmlLinks(source: Source, from: number, html: string): (FileLink | undefined)[] {
  return [...html.matchAll(HTML_TARGET)].map(({ index, 0: whole, 1: value = '' }) =>
    fileLink(source, from + index + whole.length - value.length, value),
  );
}

/** Looks back for a `[label]:` that starts its line, perhaps in a list or a quote. */
const AFTER_LABEL = /(?<=(?:^|[\r\n])[\s>*+\d.)-]{0,200}\[(?:[^[\]]|\\[[\]]){1,999}\]:)/.source;
const GAP = /[ \t]{0,200}(?:[\r\n][\s>]{0,200})?/.source;
const DESTINATION = /<[^>\r\n]{0,2000}>|(?:\\.|\([^\s()]*\)|[^\s)]){1,300}/.source;
/** What follows `](` or a label's `]:`, unless it is an address or a fragment. */
const POSSIBLE_DESTINATION = `\\](?:\\(|:${AFTER_LABEL})${GAP}(?!https?:|#)(?=(${DESTINATION}))`;

/** The real links of a Markdown text: none from code or comments. */
export function parseLinks(source: Source, from = 0): FileLink[] {
  // The parser knows only \n. This swap keeps every offset.
  const text = source.text
    .slice(from)
    .replace(/\r\n?/g, (end) => (end.length === 2 ? ' \n' : '\n'));
  const links: (FileLink | undefined)[] = [];
  for (const { tree, offset } of parseInSections(text)) {
    tree.iterate({
      enter(cursor) {
        const { name } = cursor;
        const start = offset + cursor.from;
        const end = offset + cursor.to;
        if (name === 'HTMLTag' || name === 'HTMLBlock') {
          for (const link of htmlLinks(source, from + start, text.slice(start, end)))
            links.push(link);
        }
        if (name !== 'URL') return;
        const { parent } = cursor.node;
        const isFootnote =
          parent?.name === 'LinkReference' && text.startsWith('[^', offset + parent.from);
        if (parent?.name !== 'Autolink' && !isFootnote)
          links.push(fileLink(source, from + start, text.slice(start, end)));
      },
    });
  }
  return links.filter((link) => link !== undefined);
}

/**
 * Each destination that might be a link's, found without parsing. Most files have no suspect among these,
 * and then the parser, which costs more than all other rules together, need not run.
 */
export function possibleLinks(source: Source, from = 0): FileLink[] {
  const destination = new RegExp(POSSIBLE_DESTINATION, 'g');
  destination.lastIndex = from;
  const distinct = new Map<string, number>();
  for (const { index, 0: head, 1: value = '' } of source.text.matchAll(destination))
    distinct.set(value, index + head.length);
  const links = [...distinct].map(([value, start]) => fileLink(source, start, value));
  const hasHtml = source.text.includes('src=') || source.text.includes('href=');
  return [...links, ...(hasHtml ? htmlLinks(source, 0, source.text) : [])].filter(
    (link) => link !== undefined,
  );
}

/** encodeURIComponent leaves parentheses as they are, and they would end a link. */
function encodeInLink(char: string): string {
  if (char === '(') return '%28';
  if (char === ')') return '%29';
  return encodeURIComponent(char);
}

/** The text that makes a link in `file` reach `target`. */
export function linkText(file: string, target: string, like = ''): string {
  const path = posix.relative(`/root/${parentOf(file)}`, `/root/${target}`) || '.';
  const text = path.replace(/[\s%()<>#?]/g, encodeInLink);
  const prefix = like.startsWith('./') && !text.startsWith('.') ? './' : '';
  const suffix = like.endsWith('/') ? '/' : '';
  return prefix + text + suffix;
}
