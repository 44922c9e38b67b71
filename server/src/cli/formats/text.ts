import { predict } from '../../core/clients/predict';
import { clientSummary } from '../../core/clients/summary';
import type { Finding, Severity } from '../../core/engine/finding';
import { summaryOf } from '../../core/engine/verdict';
import { automaticFix } from '../../core/operations/fix-all';
import { mask } from '../../core/secrets/credentials';
import { count, figure, listed, oneLine } from '../../core/text/words';
import { disarm } from '../output';
import { pathOf, type Result } from './result';

export interface TextOptions {
  colour: boolean;
  verbose: boolean;
  fixed: number;
}

type Paint = (style: Severity | 'dim' | 'bold', text: string) => string;

const STYLES = { error: 31, warning: 33, info: 36, dim: 2, bold: 1 };
/** How many findings of one rule are shown before the rest are only counted. */
const SHOWN: Record<Severity, number> = { error: Infinity, warning: 20, info: 5 };
const FRAME_WIDTH = 110;
const MOST_LISTED_PLUGINS = 10;

function frame(line: string, { range: { start, end }, severity }: Finding, paint: Paint): string {
  const from = Math.max(0, Math.min(start.character - 30, line.length - FRAME_WIDTH));
  const to = end.line === start.line ? end.character : line.length;
  const show = (first: number, last: number): string =>
    disarm(line.slice(first, Math.min(last, from + FRAME_WIDTH)).replaceAll('\t', '  '));
  const [number, lead] = [String(start.line + 1), from > 0 ? '…' : ''];
  const marks =
    ' '.repeat([...(lead + show(from, start.character))].length) +
    paint(severity, '^'.repeat(Math.max(1, [...show(start.character, to)].length)));
  const text = lead + show(from, Infinity) + (line.length > from + FRAME_WIDTH ? '…' : '');
  return `  ${paint('dim', `${number} |`)} ${text}\n  ${paint('dim', `${' '.repeat(number.length)} |`)} ${marks}\n`;
}

function findingsText(result: Result, findings: Finding[], paint: Paint): string[] {
  const lines = new Map<string, string[]>();
  const lastLines = new Map(findings.map(({ file, range }) => [file, range.start.line]));
  return findings.map((finding) => {
    const {
      file,
      range: { start },
      severity,
      rule,
      message,
    } = finding;
    // Masked from the file's start, since the name that gives a secret away may be on an earlier line.
    if (!lines.has(file))
      lines.set(
        file,
        mask(
          (result.textOf(file) ?? '').split(/\r\n?|\n/, (lastLines.get(file) ?? 0) + 1).join('\n'),
        ).split('\n'),
      );
    const line = lines.get(file)?.[start.line];
    const head = `${paint('bold', disarm(oneLine(`${pathOf(result, finding)}:${start.line + 1}:${start.character + 1}`)))} ${paint(severity, severity)} ${paint('dim', rule)}`;
    return `${head}\n${disarm(`  ${message}`)}\n${line ? frame(line, finding, paint) : ''}`;
  });
}

function verdictLines(results: Result[], verbose: boolean): string[] {
  const isShort = verbose || results.length <= MOST_LISTED_PLUGINS;
  const lines = results
    .filter(({ verdict }) => isShort || verdict.lost.size > 0)
    .flatMap(({ root, name, verdict, parts, clients }) => {
      const lost = verdict.loads
        ? [...verdict.lost.keys()].map((part) =>
            part.name ? `${part.scope} ${part.name}` : part.file,
          )
        : [];
      const losses =
        lost.length > 0
          ? ` Not loaded: ${listed(lost.length > 6 ? [...lost.slice(0, 5), `${figure(lost.length - 5)} more`] : lost)}.`
          : '';
      const label = root === '.' ? name || 'The plugin' : root;
      return [
        oneLine(`${label} ${summaryOf(verdict)}.${losses}`),
        ...clients.map(
          (profile) => `  ${profile.name}: ${clientSummary(predict(profile, parts))}.`,
        ),
      ];
    });
  if (results.length === 1) return lines;
  const sum = (pick: (result: Result) => number): number =>
    results.reduce((total, result) => total + pick(result), 0);
  const [loading, skills, servers] = [
    sum(({ verdict }) => Number(verdict.loads)),
    sum(({ verdict }) => verdict.skills.length),
    sum(({ verdict }) => verdict.servers.length),
  ];
  return [
    ...lines,
    `${figure(loading)} of ${count(results.length, 'plugin')} load, with ${count(skills, 'skill')} and ${count(servers, 'server')}.`,
  ];
}

export function closingLines(
  results: Result[],
  { verbose, fixed }: Omit<TextOptions, 'colour'>,
): string {
  const findings = results.flatMap((result) => result.findings);
  const many = (severity: Severity): number =>
    findings.filter((finding) => finding.severity === severity).length;
  const [safe = 0, any = 0] = [false, true].map(
    (unsafe) => findings.filter((finding) => automaticFix(finding, unsafe)).length,
  );
  const tally =
    findings.length === 0
      ? 'No findings.'
      : `${count(many('error'), 'error')}, ${count(many('warning'), 'warning')}, ${figure(many('info'))} info.`;
  const repairs =
    findings.length === 0
      ? ''
      : ` --fix would repair ${safe > 0 ? figure(safe) : 'none'}${any > safe ? `, and ${figure(any - safe)} more with --unsafe-fixes` : ''}.`;
  return `${disarm([...verdictLines(results, verbose), `${fixed > 0 ? `Fixed ${figure(fixed)}. ` : ''}${tally}${repairs}`].join('\n'))}\n`;
}

export function formatText(results: Result[], options: TextOptions): string {
  const paint: Paint = (style, text) =>
    options.colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  const seen = new Map<string, number>();
  const hidden = new Map<string, number>();
  const isShown = ({ rule, severity }: Finding): boolean => {
    seen.set(rule, (seen.get(rule) ?? 0) + 1);
    const shown = options.verbose || (seen.get(rule) ?? 0) <= SHOWN[severity];
    if (!shown) hidden.set(rule, (hidden.get(rule) ?? 0) + 1);
    return shown;
  };
  const blocks = results.flatMap((result) =>
    findingsText(result, result.findings.filter(isShown), paint),
  );
  const rest = [...hidden].map(([rule, many]) => `${figure(many)} more of ${rule}`);
  return [
    ...blocks,
    ...(rest.length > 0 ? [`Not shown without --verbose: ${listed(rest)}.\n`] : []),
    closingLines(results, options),
  ].join('\n');
}
