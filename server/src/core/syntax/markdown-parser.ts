// The Markdown parser, bounded so that its time and memory grow no faster than the text.
import {
  type BlockParser,
  type LeafBlockParser,
  type MarkdownParser,
  parser,
} from '@lezer/markdown';
import { MAX_DEPTH } from '../text/limits';

type Tree = ReturnType<MarkdownParser['parse']>;

/** Up to 8,000 characters that end with a line, or else with a space. */
const PIECE = /[^]{1,8000}(?:\n|$)|[^]{1,8000} |[^]{1,8000}/g;

let inlineParser: MarkdownParser | undefined;

/** The parser's time grows with the square of a paragraph's or table's length, so it gets a long one in pieces. */
const parseInPieces: MarkdownParser['parseInline'] = (text, offset) => {
  // Only links and HTML are of interest.
  if (!/[\]<]/.test(text)) return [];
  // Neither decides what is a link, and long runs of spaces or stars make them slow.
  inlineParser ??= parser.configure({ remove: ['HardBreak', 'Emphasis'] });
  const inline = inlineParser;
  return [...text.matchAll(PIECE)].flatMap(({ 0: piece, index }) =>
    inline.parseInline(piece, offset + index),
  );
};

/** Deep lists and quotes cost the same way, so their lines are passed over. A list and its item each count as a level. */
const skipDeepLines: BlockParser = {
  name: 'TooDeep',
  before: 'LinkReference',
  parse(context) {
    if (context.depth <= 2 * MAX_DEPTH + 1) return false;
    context.nextLine();
    return true;
  },
};

/** Ends a paragraph at the first line that starts past a length. */
const endAfter = (length: number): LeafBlockParser => ({
  nextLine(context, _, leaf) {
    const { start, content } = leaf;
    if (content.length <= length) return false;
    const inline = context.parser.parseInline(content, start);
    context.addLeafElement(leaf, context.elt('Paragraph', start, start + content.length, inline));
    return true;
  },
  finish: () => false,
});

const SECTION_LENGTH = 4000;
const LONGEST_PARAGRAPH = 64_000;
const LONGEST_SECTION = 256_000;
const DEFINITION_LENGTH = 2000;

/** An unfinished `[label]: path "title` is read again at each of its lines, so it gets fewer. */
const endLongParagraphs: BlockParser = {
  name: 'TooLong',
  leaf(_, { content }) {
    const mayDefineLink = /^\[(?:\\.|[^\]\\])*(?:\]:|$)/.test(content.slice(0, DEFINITION_LENGTH));
    return endAfter(mayDefineLink ? DEFINITION_LENGTH : LONGEST_PARAGRAPH);
  },
};

let bounded: MarkdownParser | undefined;

/** Parses up to a line that starts a block: one without indentation if any comes soon, since no list item goes on there. */
function parseSection(text: string): { tree: Tree; length: number } {
  bounded ??= Object.assign(parser.configure({ parseBlock: [skipDeepLines, endLongParagraphs] }), {
    parseInline: parseInPieces,
  });
  const parse = bounded.startParse(text);
  let length = text.length;
  for (;;) {
    const tree = parse.advance();
    if (tree) return { tree, length };
    const next = parse.parsedPos;
    if (next < SECTION_LENGTH) continue;
    const isUnindented = /\S/.test(text.charAt(next));
    const followsBlankLine = /^\n\S/.test(text.slice(next, next + 2));
    if (!isUnindented && !followsBlankLine && next < LONGEST_SECTION) continue;
    length = text.length - text.slice(next).trimStart().length;
    parse.stopAt(next - 1);
  }
}

/** One tree of millions of nodes would take minutes and gigabytes, so a long text gets several. */
export function* parseInSections(text: string): Generator<{ tree: Tree; offset: number }> {
  // No link starts after the last of these.
  const lastSign = Math.max(text.lastIndexOf('['), text.lastIndexOf('<'));
  let offset = 0;
  while (offset <= lastSign) {
    const { tree, length } = parseSection(text.slice(offset));
    yield { tree, offset };
    offset += length;
  }
}
