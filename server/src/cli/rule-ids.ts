import type { RuleDoc } from '../core/engine/rule';
import { ALL_RULES, ruleNamed } from '../core/formats/all-rules';
import { nearMiss } from '../core/text/words';

/** The rule that the user named. */
export function requireRule(id: string): RuleDoc {
  const rule = ruleNamed(id);
  if (rule) return rule;
  const ids = ALL_RULES.map((each) => each.id);
  const meant = nearMiss(id, ids);
  const advice = meant ? `Did you mean "${meant}"?` : '"pluglens explain" lists them.';
  throw new Error(`There is no rule "${id}". ${advice}`);
}
