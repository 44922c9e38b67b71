import { planBump } from '../../core/operations/bump';
import { printLine, runPlan, surroundingsAt } from '../run-plan';
import { type ExitCode, parse } from '../usage';

export function bump(args: string[]): ExitCode {
  const { values, positionals } = parse(args, { diff: { type: 'boolean' } }, 2);
  const [wish, dir = '.'] = positionals;
  if (wish === undefined) throw new Error('Name major, minor, patch or a version such as 1.2.0.');
  const surroundings = surroundingsAt(dir);
  const plan = planBump(surroundings, wish);
  const code = runPlan(surroundings.topPath, plan, values);
  if (plan.version === undefined) return code;
  if (plan.changes.length === 0) printLine(`The version is ${plan.version} already.`);
  else if (!values.diff) printLine(`The version is now ${plan.version}.`);
  return code;
}
