import type { Finding } from '../../core/engine/finding';
import { inert } from '../../core/text/words';
import { closingLines } from './closing-lines';
import { pathInRepository, type Result } from './result';
import type { TextOptions } from './text';

const LEVELS = { error: 'error', warning: 'warning', info: 'notice' };
const SPECIAL_IN_PROPERTY = /[%\r\n:,]/g;
const SPECIAL_IN_MESSAGE = /[%\r\n]/g;

function percentEncoded(char: string): string {
  const hex = char.charCodeAt(0).toString(16).toUpperCase();
  return `%${hex.padStart(2, '0')}`;
}

const escape = (text: string, special: RegExp): string =>
  inert(text.replace(special, percentEncoded));

function annotation(result: Result, finding: Finding): string {
  const { start, end } = finding.range;
  // GitHub takes columns only within one line.
  const columns =
    start.line === end.line ? { col: start.character + 1, endColumn: end.character + 1 } : {};
  const file = pathInRepository(result, finding);
  const properties = {
    file,
    line: start.line + 1,
    endLine: end.line + 1,
    ...columns,
    title: `pluglens ${finding.rule}`,
  };
  const written = Object.entries(properties).map(
    ([name, value]) => `${name}=${escape(String(value), SPECIAL_IN_PROPERTY)}`,
  );
  // The log shows the message and none of the properties.
  const message = escape(`${file}:${start.line + 1}: ${finding.message}`, SPECIAL_IN_MESSAGE);
  return `::${LEVELS[finding.severity]} ${written.join(',')}::${message}\n`;
}

/** Workflow commands, which GitHub shows as annotations on a pull request. */
export function formatGithub(results: Result[], options: TextOptions): string {
  const annotations = results.flatMap((result) =>
    result.findings.map((finding) => annotation(result, finding)),
  );
  return annotations.join('') + closingLines(results, options);
}
