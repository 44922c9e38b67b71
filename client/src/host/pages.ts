// A dialog cuts off what does not fit the window, so a long text is shown in several.

/** What fits the editor's own dialog in a small window. */
const COLUMNS = 48;
const ROWS = 24;

const rowsIn = (line: string): number => Math.max(1, Math.ceil(line.length / COLUMNS));
const rowsOf = (text: string): number =>
  text.split('\n').reduce((sum, line) => sum + rowsIn(line), 0);

/** A paragraph stays whole if a page can hold it. Otherwise it breaks between lines, or in one. */
function piecesOf(paragraph: string): string[] {
  if (rowsOf(paragraph) <= ROWS) return [paragraph];
  const pageful = new RegExp(`[^\\n]{1,${COLUMNS * (ROWS - 4)}}`, 'gu');
  return joined(paragraph.match(pageful) ?? [], '\n');
}

function joined(pieces: string[], gap: string): string[] {
  const pages: string[] = [];
  for (const piece of pieces) {
    const longer = `${pages.at(-1)}${gap}${piece}`;
    if (pages.length > 0 && rowsOf(longer) <= ROWS) pages[pages.length - 1] = longer;
    else pages.push(piece);
  }
  return pages;
}

export const pagesOf = (paragraphs: string[]): string[] =>
  joined(paragraphs.flatMap(piecesOf), '\n\n');
