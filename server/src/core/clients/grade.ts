// An error is what the folder's own format loses. What only another client loses is a warning.
import { ignoredByGit } from '../components/common/rules/ignored-by-git';
import { fileOutsidePlugin } from '../components/common/rules/paths';
import { linkOutsidePlugin } from '../components/skills/rules/links';
import { skillFileOutsidePlugin } from '../components/skills/rules/stray-files';
import type { PluginCheck } from '../engine/check';
import type { Format } from '../engine/component';
import { BOUNDARIES, type Finding } from '../engine/finding';
import { asWarning } from '../engine/run-rules';
import type { Part } from '../engine/verdict';
import { factFor, isAboutSkills, type Profile } from './profile';
import { PROFILES } from './profiles';
import { isProjects, judgesAt } from './skill-homes';

/** The clients that must all lose a skill for that to be an error. Only one that was run counts. */
export function judgesOf(format: Format, file = ''): Profile[] {
  if (format.kind === 'skills') return judgesAt(file);
  return PROFILES.filter((profile) => profile.format === format && profile.basis === 'ran');
}

/** Skill rules speak for Agent Skills, so outside an Agent Plugin the clients' facts decide. */
function byJudges(format: Format, { scope, file }: Part, finding: Finding): Finding {
  const judges = judgesOf(format, file);
  const isLost = (judge: Profile): boolean =>
    factFor(judge, format, scope, finding)?.outcome === 'lost';
  if (judges.length === 0 || !judges.every(isLost)) return asWarning(finding);
  return { ...finding, severity: 'error', effect: BOUNDARIES[scope].effect, latent: false };
}

/** Loose skills have no plugin to leave, and a project's own are used where they lie. */
function holdsLoose({ rule, file }: Finding): boolean {
  if (rule === linkOutsidePlugin.id) return false;
  const isAboutInstalling = [ignoredByGit, fileOutsidePlugin, skillFileOutsidePlugin].some(
    ({ id }) => id === rule,
  );
  return !isAboutInstalling || !isProjects(file);
}

export const isOwn = ({ format: first, site }: PluginCheck, format: Format): boolean =>
  first.kind === 'portable' ? format === first : site.formats.includes(format);

/** A part that was read in one format, with the severities that hold in this folder. */
export function graded(check: PluginCheck, format: Format, part: Part): Part {
  if (part.findings.length === 0) return part;
  if (!isOwn(check, format)) return { ...part, findings: part.findings.map(asWarning) };
  if (format.kind === 'portable' || !isAboutSkills(part.scope)) return part;
  const findings = part.findings.filter(
    (finding) => format.kind !== 'skills' || holdsLoose(finding),
  );
  return { ...part, findings: findings.map((finding) => byJudges(format, part, finding)) };
}

/** The parts in the folder's own format, from which its verdict follows. */
export const ownParts = (check: PluginCheck): Part[] =>
  check.parts().map((part) => graded(check, check.format, part));
