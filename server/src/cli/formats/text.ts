import type { Finding, Severity } from '../../core/engine/finding';
import { mask } from '../../core/secrets/credentials';
import { figure, listed, oneLine } from '../../core/text/words';
import { disarm } from '../output';
import { closingLines, type ClosingOptions } from './closing-lines';
import { pathOf, type Result } from './result';

export interface TextOptions extends ClosingOptions {
  colour: boolean;
}

type Paint = (style: Severity | 'dim' | 'bold', text: string) => string;

const STYLES = { error: 31, warning: 33, info: 36, dim: 2, bold: 1 };
/** How many findings of one rule are shown before the rest are only counted. */
const SHOWN: Record<Severity, number> = { error: Infinity, warning: 20, info: 5 };
const FRAME_WIDTH = 110;
/** How much of a long line is shown before the finding. */
const LEAD_WIDTH = 30;

const widthOf = (text: string): number => [...text].length;

/** The finding's line, cut to fit, with marks under its range. */
function frame(line: string, { range, severity }: Finding, paint: Paint): string {
  const { start, end } = range;
  const from = Math.max(0, Math.min(start.character - LEAD_WIDTH, line.length - FRAME_WIDTH));
  const to = from + FRAME_WIDTH;
  const show = (first: number, last: number): string =>
    disarm(line.slice(first, Math.min(last, to)).replaceAll('\t', '  '));

  const lead = from > 0 ? '…' : '';
  const tail = line.length > to ? '…' : '';
  const text = lead + show(from, to) + tail;

  const markedEnd = end.line === start.line ? end.character : line.length;
  const indent = ' '.repeat(widthOf(lead + show(from, start.character)));
  const marks = '^'.repeat(Math.max(1, widthOf(show(start.character, markedEnd))));

  const number = String(start.line + 1);
  const gutter = paint('dim', `${number} |`);
  const emptyGutter = paint('dim', `${' '.repeat(number.length)} |`);
  return `  ${gutter} ${text}\n  ${emptyGutter} ${indent}${paint(severity, marks)}\n`;
}

/** Each file's lines, up to its last finding. */
function maskedLines(result: Result, findings: Finding[]): Map<string, string[]> {
  const lastLines = new Map(findings.map(({ file, range }) => [file, range.start.line]));
  const linesByFile = new Map<string, string[]>();
  for (const [file, lastLine] of lastLines) {
    const text = result.textOf(file) ?? '';
    // Masked from the file's start, since the name that gives a secret away may be on an earlier line.
    const beginning = text.split(/\r\n?|\n/, lastLine + 1).join('\n');
    linesByFile.set(file, mask(beginning).split('\n'));
  }
  return linesByFile;
}

function findingsText(result: Result, findings: Finding[], paint: Paint): string[] {
  const linesByFile = maskedLines(result, findings);
  return findings.map((finding) => {
    const { file, severity, rule, message } = finding;
    const { start } = finding.range;
    const place = `${pathOf(result, finding)}:${start.line + 1}:${start.character + 1}`;
    const shownPlace = paint('bold', disarm(oneLine(place)));
    const head = `${shownPlace} ${paint(severity, severity)} ${paint('dim', rule)}`;
    const body = disarm(`  ${message}`);
    const line = linesByFile.get(file)?.[start.line];
    const excerpt = line ? frame(line, finding, paint) : '';
    return `${head}\n${body}\n${excerpt}`;
  });
}

function countOneMore(counts: Map<string, number>, rule: string): number {
  const total = (counts.get(rule) ?? 0) + 1;
  counts.set(rule, total);
  return total;
}

export function formatText(results: Result[], options: TextOptions): string {
  const paint: Paint = (style, text) =>
    options.colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  const seen = new Map<string, number>();
  const hidden = new Map<string, number>();
  const blocks: string[] = [];
  for (const result of results) {
    const shown: Finding[] = [];
    for (const finding of result.findings) {
      const soFar = countOneMore(seen, finding.rule);
      if (options.verbose || soFar <= SHOWN[finding.severity]) shown.push(finding);
      else countOneMore(hidden, finding.rule);
    }
    for (const block of findingsText(result, shown, paint)) blocks.push(block);
  }
  if (hidden.size > 0) {
    const rest = [...hidden].map(([rule, many]) => `${figure(many)} more of ${rule}`);
    blocks.push(`Not shown without --verbose: ${listed(rest)}.\n`);
  }
  blocks.push(closingLines(results, options));
  return blocks.join('\n');
}
