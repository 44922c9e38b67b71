import { replaceFix } from '../../../edits/change';
import { skill } from '../../../engine/examples';
import type { Report, Rule } from '../../../engine/rule';
import { gitRemedy } from '../../../files/git-remedy';
import { quote } from '../../../secrets/masking';
import { isWithin, join, parentOf } from '../../../text/paths';
import { mayBeGuide } from '../instructions';
import { pathLike, type Script, scriptBehindSlip, scriptsIn } from '../scripts';
import type { FrontmatterSubject } from '../skill-subject';

const SUM = { 'skills/report/scripts/sum.py': '' };
const STAND_IN = /(^|\/)(path\/to\/|(my|your)[-_]|(script|example|foo|name|x+)\.\w+$)|\.\.\./i;

/** A variable names the plugin or the skill, so the path cannot mean the user's project. */
function isSurelyOwn({ source }: FrontmatterSubject, { variable }: Script): boolean {
  return variable !== undefined && !mayBeGuide(source);
}

/** As in "If `scripts/extra.py` exists". */
const isOptional = ({ source }: FrontmatterSubject, { written }: Script): boolean =>
  source.text.includes(`${written}\` exists`);

function missingScripts(subject: FrontmatterSubject): Script[] {
  const { folder } = subject;
  return scriptsIn(subject)
    .filter(({ target, written }) => folder.isFree(target) && !STAND_IN.test(written))
    .filter((script) => !isOptional(subject, script) && !folder.untracked(script.target));
}

function reportMissing(subject: FrontmatterSubject, script: Script, report: Report): void {
  const meant = scriptBehindSlip(subject, script);
  const text = meant && pathLike(script, meant);
  const remedy = text ? `Use ${quote(text)}.` : 'Correct the path, or add the script.';
  const fix = text !== undefined && replaceFix(`Change to ${text}`, 'unsafe', script.spot, text);
  report(
    script.spot,
    `${quote(script.target)} does not exist, so the model cannot run it. ${remedy}`,
    { fixes: [fix] },
  );
}

export const scriptMissing: Rule<FrontmatterSubject> = {
  id: 'script-missing',
  severity: 'warning',
  summary: 'A skill, an agent or a command runs a script of the plugin that is not there.',
  explanation:
    "The path starts with a variable for the skill's or the plugin's folder, or differs from a file in letter case, which counts on Linux. Samples in guides to writing plugins are left alone.",
  spec: 'Agent Skills, File references',
  bad: { ...skill(undefined, 'Run `python scripts/Sum.py`.\n'), ...SUM },
  good: { ...skill(undefined, 'Run `python scripts/sum.py`.\n'), ...SUM },
  check(subject, report) {
    for (const script of scriptsIn(subject)) {
      const place = subject.folder.locate(script.target);
      if (place.kind !== 'missing') continue;
      if (place.untracked && !isOptional(subject, script))
        report(
          script.spot,
          `${quote(script.target)} is not in git, so the model cannot run it. ${gitRemedy(place.untracked)}`,
        );
      if (place.spelt === undefined) continue;
      const text = pathLike(script, place.spelt);
      report(
        script.spot,
        `${quote(script.written)} differs in letter case from the file, so on Linux the model cannot run it. Use ${quote(text)}.`,
        { fixes: [replaceFix(`Change to ${text}`, 'safe', script.spot, text)] },
      );
    }
    for (const script of missingScripts(subject))
      if (isSurelyOwn(subject, script)) reportMissing(subject, script, report);
  },
};

/** It is written as the skill's own scripts are, or it is one slip away from a script of the plugin. */
function isLikelyOwn(subject: FrontmatterSubject, script: Script): boolean {
  const { folder, source } = subject;
  if (isSurelyOwn(subject, script)) return false;
  const isSlip = scriptBehindSlip(subject, script) !== undefined;
  if (script.variable) return isSlip;
  const scripts = join(parentOf(source.file), 'scripts');
  if (!isWithin(script.target, scripts)) return false;
  return isSlip || folder.locate(parentOf(script.target)).kind === 'folder';
}

export const skillScriptNotBundled: Rule<FrontmatterSubject> = {
  id: 'skill-script-not-bundled',
  severity: 'info',
  summary: 'A skill runs a script that its scripts folder lacks.',
  explanation:
    "A relative path counts from the skill's folder. It may also mean a file in the user's project, so this is only advice, and a skill without a scripts folder gets none.",
  spec: 'Agent Skills, File references',
  bad: { ...skill(undefined, 'Run `python scripts/group.py`.\n'), ...SUM },
  good: { ...skill(undefined, 'Run `python scripts/sum.py`.\n'), ...SUM },
  check(subject, report) {
    for (const script of missingScripts(subject))
      if (isLikelyOwn(subject, script)) reportMissing(subject, script, report);
  },
};
