import { inert } from '../../core/text/words';
import { pathOf, type Result } from './result';
import { closingLines, type TextOptions } from './text';

const LEVELS = { error: 'error', warning: 'warning', info: 'notice' };

const escape = (text: string, special: RegExp): string =>
  inert(
    text.replace(
      special,
      (char) => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
    ),
  );

/** Workflow commands, which GitHub shows as annotations on a pull request. */
export function formatGithub(results: Result[], options: TextOptions): string {
  const annotations = results.flatMap((result) =>
    result.findings.map((finding) => {
      const {
        range: { start, end },
        severity,
        rule,
        message,
      } = finding;
      // GitHub takes columns only within one line.
      const columns =
        start.line === end.line ? { col: start.character + 1, endColumn: end.character + 1 } : {};
      const properties = {
        file: pathOf(result, finding),
        line: start.line + 1,
        endLine: end.line + 1,
        ...columns,
        title: `pluglens ${rule}`,
      };
      const written = Object.entries(properties).map(
        ([name, value]) => `${name}=${escape(String(value), /[%\r\n:,]/g)}`,
      );
      return `::${LEVELS[severity]} ${written.join(',')}::${escape(message, /[%\r\n]/g)}\n`;
    }),
  );
  return annotations.join('') + closingLines(results, options);
}
