import { ALL_RULES, ruleNamed } from '../../core/formats/all-rules';
import { explain as page } from '../../core/operations/explain';
import { nearMiss } from '../../core/text/words';
import { print } from '../output';
import { type ExitCode, parse } from '../usage';

function ruleList(): string {
  const lines = ALL_RULES.map(
    (rule) => `${rule.id.padEnd(28)}${rule.severity.padEnd(9)}${rule.summary}\n`,
  );
  return lines.join('');
}

function rulePage(id: string): string {
  const rule = ruleNamed(id);
  if (rule) return page(rule);
  const ids = ALL_RULES.map((each) => each.id);
  const meant = nearMiss(id, ids);
  const advice = meant ? `Did you mean "${meant}"?` : '"pluglens explain" lists them.';
  throw new Error(`There is no rule "${id}". ${advice}`);
}

export function explain(args: string[]): ExitCode {
  const [id] = parse(args, {}, 1).positionals;
  print(id === undefined ? ruleList() : rulePage(id));
  return 0;
}
