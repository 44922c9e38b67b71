// What ends a report: what loads, how many findings there are, and what --fix would repair.
import { predict } from '../../core/clients/predict';
import { clientSummary } from '../../core/clients/summary';
import type { Finding, Severity } from '../../core/engine/finding';
import { summaryOf, type Verdict } from '../../core/engine/verdict';
import { automaticFix } from '../../core/operations/fix-all';
import { count, figure, listed, oneLine } from '../../core/text/words';
import { disarm } from '../output';
import type { Result } from './result';

export interface ClosingOptions {
  verbose: boolean;
  fixed: number;
}

const MOST_LISTED_PLUGINS = 10;
const MOST_LISTED_LOSSES = 6;

function lossesText(verdict: Verdict): string {
  if (!verdict.loads || verdict.lost.size === 0) return '';
  const names = [...verdict.lost.keys()].map((part) =>
    part.name ? `${part.scope} ${part.name}` : part.file,
  );
  if (names.length <= MOST_LISTED_LOSSES) return ` Not loaded: ${listed(names)}.`;
  const first = names.slice(0, MOST_LISTED_LOSSES - 1);
  const rest = `${figure(names.length - first.length)} more`;
  return ` Not loaded: ${listed([...first, rest])}.`;
}

function pluginLines({ root, name, verdict, check, clients }: Result): string[] {
  const label = root === '.' ? name || 'The plugin' : root;
  const clientLines = clients.map(
    (profile) => `  ${profile.name}: ${clientSummary(predict(profile, check))}.`,
  );
  return [oneLine(`${label} ${summaryOf(verdict)}.${lossesText(verdict)}`), ...clientLines];
}

function totalsLine(results: Result[]): string {
  const loading = results.filter(({ verdict }) => verdict.loads).length;
  const skills = results.flatMap(({ verdict }) => verdict.skills).length;
  const servers = results.flatMap(({ verdict }) => verdict.servers).length;
  return `${figure(loading)} of ${count(results.length, 'plugin')} load, with ${count(skills, 'skill')} and ${count(servers, 'server')}.`;
}

function repairsText(findings: Finding[]): string {
  const safe = findings.filter((finding) => automaticFix(finding, false)).length;
  const withUnsafe = findings.filter((finding) => automaticFix(finding, true)).length;
  const repairs = `--fix would repair ${safe > 0 ? figure(safe) : 'none'}`;
  if (withUnsafe <= safe) return `${repairs}.`;
  return `${repairs}, and ${figure(withUnsafe - safe)} more with --unsafe-fixes.`;
}

function tallyText(findings: Finding[]): string {
  if (findings.length === 0) return 'No findings.';
  const many = (severity: Severity): number =>
    findings.filter((finding) => finding.severity === severity).length;
  const errors = count(many('error'), 'error');
  const warnings = count(many('warning'), 'warning');
  return `${errors}, ${warnings}, ${figure(many('info'))} info. ${repairsText(findings)}`;
}

export function closingLines(results: Result[], { verbose, fixed }: ClosingOptions): string {
  const listsAll = verbose || results.length <= MOST_LISTED_PLUGINS;
  const shown = results.filter(({ verdict }) => listsAll || verdict.lost.size > 0);
  const lines = shown.flatMap(pluginLines);
  if (results.length !== 1) lines.push(totalsLine(results));
  const tally = tallyText(results.flatMap((result) => result.findings));
  lines.push(fixed > 0 ? `Fixed ${figure(fixed)}. ${tally}` : tally);
  return `${disarm(lines.join('\n'))}\n`;
}
