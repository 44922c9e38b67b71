// A text's lines, with the fenced block that each is in. Most skills have code, so this spares them the parser.
import type { Source } from '../text/source';

export interface MarkdownLine {
  start: number;
  text: string;
  /** The language of its fenced block in lower case, or '' where that names none. */
  language?: string;
}

const LINE = /[^\r\n]+/g;
/** A fence may stand in a list item or a quote. */
const FENCE = /^[\s>*+\d.)-]{0,200}(`{3,}(?!.*`)|~{3,})\s*([\w+-]*)/;

/** Blank lines and the fences themselves are left out. */
export function* markdownLines({ text: whole }: Source, from: number): Generator<MarkdownLine> {
  let open: { fence: string; language: string } | undefined;
  for (const { 0: text, index } of whole.slice(from).matchAll(LINE)) {
    const mayBeFence = text.includes('```') || text.includes('~~~');
    const match = mayBeFence ? FENCE.exec(text.slice(0, 400)) : null;
    const fence = match?.[1];
    const language = match?.[2] ?? '';
    if (fence && !open) open = { fence, language: language.toLowerCase() };
    else if (open && fence?.startsWith(open.fence) && !language) open = undefined;
    else yield { start: from + index, text, language: open?.language };
  }
}
