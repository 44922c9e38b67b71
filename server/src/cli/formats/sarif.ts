import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../../package.json';
import type { Finding } from '../../core/engine/finding';
import { ALL_RULES } from '../../core/formats/all-rules';
import { jsonText } from '../../core/text/words';
import { explain } from '../../core/operations/explain';
import { pathInRepository, type Result } from './result';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' };

/** Only a path on another drive is absolute. */
function uriOf(file: string): string {
  if (path.isAbsolute(file)) return pathToFileURL(file).href;
  return file.split('/').map(encodeURIComponent).join('/');
}

function locationOf(result: Result, finding: Finding): object {
  const { start, end } = finding.range;
  const uri = uriOf(pathInRepository(result, finding));
  const region = {
    startLine: start.line + 1,
    startColumn: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

/** Square brackets would let a plugin's text become a link (SARIF §3.11.6). */
const escapeBrackets = (text: string): string => text.replace(/[[\]]/g, '\\$&');

export function formatSarif(results: Result[]): string {
  const rules = ALL_RULES.map((rule) => ({
    id: rule.id,
    shortDescription: { text: rule.summary },
    fullDescription: { text: rule.explanation },
    help: { text: `${rule.explanation} (${rule.spec})`, markdown: explain(rule) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
  }));
  const found = results.flatMap((result) =>
    result.findings.map((finding) => ({
      ruleId: finding.rule,
      ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
      level: LEVELS[finding.severity],
      message: { text: escapeBrackets(finding.message) },
      locations: [locationOf(result, finding)],
      properties: { effect: finding.effect },
    })),
  );
  return jsonText({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'pluglens', version, rules } },
        columnKind: 'utf16CodeUnits',
        results: found,
      },
    ],
  });
}
