import { ALL_RULES, ruleNamed } from '../../core/formats/all-rules';
import { explain as page } from '../../core/operations/explain';
import { nearMiss } from '../../core/text/words';
import { print } from '../output';
import { type ExitCode, parse } from '../usage';

export function explain(args: string[]): ExitCode {
  const [id] = parse(args, {}, 1).positionals;
  const rule = id === undefined ? undefined : ruleNamed(id);
  if (id !== undefined && !rule) {
    const meant = nearMiss(
      id,
      ALL_RULES.map((each) => each.id),
    );
    throw new Error(
      `There is no rule "${id}". ${meant ? `Did you mean "${meant}"?` : '"pluglens explain" lists them.'}`,
    );
  }
  print(
    rule
      ? page(rule)
      : ALL_RULES.map(
          (each) => `${each.id.padEnd(28)}${each.severity.padEnd(9)}${each.summary}\n`,
        ).join(''),
  );
  return 0;
}
