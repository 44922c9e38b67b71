// Which rule speaks first. It follows from what the rules declare, never from the order of a list.
import { compare } from '../text/words';
import { SEVERITY_RANK } from './finding';
import type { RuleDoc } from './rule';

/** A rule for one client only adds to what the others have said. */
const tierOf = (rule: RuleDoc): number => (rule.latent ? 3 : SEVERITY_RANK[rule.severity]);

/** The length of the longest chain of rules that this one outranks. */
function heightOf({ outranks = [] }: RuleDoc): number {
  return Math.max(0, ...outranks.map((rule) => heightOf(rule) + 1));
}

function byPrecedence(a: RuleDoc, b: RuleDoc): number {
  return tierOf(a) - tierOf(b) || heightOf(b) - heightOf(a) || compare(a.id, b.id);
}

/** Whether a finding of `winner` makes one of `loser` at the same place needless. */
export function hides(winner: RuleDoc, loser: RuleDoc): boolean {
  if (loser.severity === 'error') return false;
  if (winner === loser || tierOf(winner) < tierOf(loser)) return true;
  return winner.outranks?.includes(loser) ?? false;
}

/** Every rule that these modules export, in the order in which they run. */
export function rulesIn<R extends RuleDoc>(modules: readonly Record<string, R>[]): R[] {
  return modules.flatMap((module) => Object.values(module)).sort(byPrecedence);
}
