import { ALL_RULES } from '../../core/formats/all-rules';
import { explain as page } from '../../core/operations/explain';
import { print } from '../output';
import { requireRule } from '../rule-ids';
import { type ExitCode, parse } from '../usage';

function ruleList(): string {
  const width = Math.max(...ALL_RULES.map(({ id }) => id.length)) + 2;
  const lines = ALL_RULES.map(
    (rule) => `${rule.id.padEnd(width)}${rule.severity.padEnd(9)}${rule.summary}\n`,
  );
  return lines.join('');
}

export function explain(args: string[]): ExitCode {
  const [id] = parse(args, {}, 1).positionals;
  print(id === undefined ? ruleList() : page(requireRule(id)));
  return 0;
}
