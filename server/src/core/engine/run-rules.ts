import type { Subject } from '../components/common/subjects';
import { quote } from '../secrets/credentials';
import { rangeOf, type Spot, wholePath } from '../text/source';
import { messageOf, oneLine } from '../text/words';
import { BOUNDARIES, type Finding, type Scope } from './finding';
import type { Details, Rule, RuleDoc } from './rule';

export const ruleCrashed: RuleDoc = {
  id: 'rule-crashed',
  severity: 'error',
  summary: 'A rule of Pluglens failed.',
  explanation:
    'This is a fault in Pluglens, not in the plugin. The other rules still ran. The part that the rule guards counts as not loading and is never launched, and the command exits with 2.',
  spec: 'A safeguard of Pluglens',
  bad: {},
  good: {},
};

function findingOf(
  rule: RuleDoc,
  scope: Scope,
  at: Spot,
  message: string,
  { fixes = [], kind }: Details = {},
): Finding {
  return {
    rule: rule.id,
    kind,
    severity: rule.severity,
    effect: rule.severity === 'error' ? BOUNDARIES[scope].effect : null,
    file: at.source.file,
    range: rangeOf(at),
    message: oneLine(message),
    fixes: fixes.filter((fix) => !!fix),
  };
}

export const crashFinding = (what: string, scope: Scope, file: string, error: unknown): Finding =>
  findingOf(
    ruleCrashed,
    scope,
    wholePath(file),
    `Pluglens failed in ${what} (${quote(messageOf(error))}), so this part is unchecked and will not be launched.`,
  );

/** Past this many findings in one file a rule is stopped, so that a generated file cannot stall the check. */
const MOST_OF_A_RULE = 200;
const ENOUGH = new Error('enough findings');

/** Runs rules on one part. `isReliable` turns away findings that only follow from a syntax error. */
export function runRules<S extends Subject>(
  rules: readonly Rule<S>[],
  subject: S,
  scope: Scope,
  file: string,
  isReliable?: (rule: RuleDoc, at: Spot) => boolean,
): Finding[] {
  const findings: Finding[] = [];
  const taken = new Set<string>();
  let run = 0;
  const add = (rule: RuleDoc, at: Spot, message: string, details?: Details): void => {
    if (isReliable?.(rule, at) === false) return;
    const place = `${at.start} ${at.end} ${at.source.file}`;
    // One finding a place. A later one still counts for a client's prediction, and errors are never hidden.
    const latent = rule.latent || (rule.severity !== 'error' && taken.has(place));
    taken.add(place);
    const last = findings.at(-1);
    run = last?.rule === rule.id && last.file === at.source.file ? run + 1 : 1;
    findings.push({
      ...findingOf(
        rule,
        scope,
        at,
        run < MOST_OF_A_RULE
          ? message
          : `${message} Any more of this kind are listed once these are repaired.`,
        details,
      ),
      latent,
    });
    if (run === MOST_OF_A_RULE) throw ENOUGH;
  };
  for (const rule of rules) {
    if (rule.latent && !subject.folder.forClients) continue;
    try {
      rule.check(subject, (at, message, details) => add(rule, at, message, details));
    } catch (error) {
      if (error !== ENOUGH) findings.push(crashFinding(`the rule ${rule.id}`, scope, file, error));
    }
  }
  return findings;
}
