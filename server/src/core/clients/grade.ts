// An error is what the folder's own format loses. What only another client loses is a warning.
import type { PluginCheck } from '../engine/check';
import type { Format } from '../engine/component';
import { BOUNDARIES, type Finding } from '../engine/finding';
import { ruleCrashed } from '../engine/run-rules';
import type { Part } from '../engine/verdict';
import { codex } from './codex';
import { copilotCli } from './copilot-cli';
import { factFor, isAboutSkills, type Profile } from './profile';
import { PROFILES } from './profiles';

function asWarning(finding: Finding): Finding {
  if (finding.severity !== 'error' || finding.rule === ruleCrashed.id) return finding;
  return { ...finding, severity: 'warning', effect: null };
}

/** The clients that must all lose a skill for that to be an error. Only one that was run counts. */
export function judgesOf(format: Format): Profile[] {
  if (format.kind === 'skills') return [codex, copilotCli];
  return PROFILES.filter((profile) => profile.format === format && profile.basis === 'ran');
}

/** Skill rules speak for Agent Skills, so outside an Agent Plugin the clients' facts decide. */
function byJudges(format: Format, { scope }: Part, finding: Finding): Finding {
  const judges = judgesOf(format);
  const isLost = (judge: Profile): boolean =>
    factFor(judge, format, scope, finding)?.outcome === 'lost';
  if (judges.length === 0 || !judges.every(isLost)) return asWarning(finding);
  return { ...finding, severity: 'error', effect: BOUNDARIES[scope].effect, latent: false };
}

export const isOwn = ({ format: first, site }: PluginCheck, format: Format): boolean =>
  first.kind === 'portable' ? format === first : site.formats.includes(format);

/** A part that was read in one format, with the severities that hold in this folder. */
export function graded(check: PluginCheck, format: Format, part: Part): Part {
  if (part.findings.length === 0) return part;
  if (!isOwn(check, format)) return { ...part, findings: part.findings.map(asWarning) };
  if (format.kind === 'portable' || !isAboutSkills(part.scope)) return part;
  return { ...part, findings: part.findings.map((finding) => byJudges(format, part, finding)) };
}

/** The parts in the folder's own format, from which its verdict follows. */
export const ownParts = (check: PluginCheck): Part[] =>
  check.parts().map((part) => graded(check, check.format, part));
