// Which fixes --unsafe-fixes and --rule choose.
import { automaticFix, type FixChoice } from '../core/operations/fix-all';
import type { Result } from './formats/result';
import { warn } from './output';
import { requireRule } from './rule-ids';

interface FixFlags {
  fix?: boolean;
  diff?: boolean;
  rule?: string[];
  'unsafe-fixes': boolean;
}

export function fixChoiceOf(flags: FixFlags): FixChoice {
  const unsafe = flags['unsafe-fixes'];
  if (!flags.fix && !flags.diff) {
    if (unsafe) throw new Error('--unsafe-fixes goes with --fix or --diff.');
    if (flags.rule) throw new Error('--rule chooses fixes, so it goes with --fix or --diff.');
  }
  return { unsafe, rules: flags.rule?.map((id) => requireRule(id).id) };
}

/** Says why findings of a rule that was named are still there. */
export function warnOfUnfixed(results: Result[], { unsafe, rules = [] }: FixChoice): void {
  const findings = results.flatMap((result) => result.findings);
  for (const id of new Set(rules)) {
    const left = findings.filter((each) => each.rule === id && !automaticFix(each, unsafe));
    if (left.some((each) => automaticFix(each, true)))
      warn(`${id} has findings whose fixes are unsafe. Add --unsafe-fixes to include them.`);
    else if (left.length > 0) warn(`${id} has findings that no automatic fix can settle.`);
  }
}
