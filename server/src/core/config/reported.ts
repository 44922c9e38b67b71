import { lossIn } from '../clients/predict';
import type { Profile } from '../clients/profile';
import { byPlace, type Finding } from '../engine/finding';
import { ruleCrashed } from '../engine/run-rules';
import type { Part } from '../engine/verdict';
import { join } from '../text/paths';
import type { Project } from './project';

/** What the author asked to hear about one plugin. */
export interface Reporting {
  project: Project;
  /** The plugin's root, relative to the project file's folder. */
  root: string;
  clients: readonly Profile[];
}

/** The severity that the project gives a finding, or nothing when it is not to be shown. */
function severityOf(
  finding: Finding,
  { project, root }: Reporting,
): Finding['severity'] | undefined {
  const path = join(root, finding.file);
  const level = project.level(finding.rule, path) ?? finding.severity;
  if (level === 'off') return undefined;
  const isCrash = finding.rule === ruleCrashed.id;
  if (project.ignores(path) && !isCrash) return undefined;
  return level;
}

/** An error or warning at the same place as a latent finding, which then joins its message. */
function twinOf(finding: Finding, shown: Finding[]): Finding | undefined {
  if (!finding.latent) return undefined;
  return shown.find((other) => other.severity !== 'info' && byPlace(other, finding) === 0);
}

function shownIn({ scope, findings }: Part, reporting: Reporting, file?: string): Finding[] {
  const shown: Finding[] = [];
  for (const finding of findings) {
    if (file !== undefined && finding.file !== file) continue;
    const severity = severityOf(finding, reporting);
    if (severity === undefined) continue;
    const losses = reporting.clients
      .map((profile) => lossIn(profile, scope, finding))
      .filter(Boolean);
    if (finding.latent && losses.length === 0) continue;

    const message = [finding.message, ...losses].join(' ');
    const twin = twinOf(finding, shown);
    if (twin) twin.message += ` ${message}`;
    else shown.push({ ...finding, severity, message });
  }
  return shown;
}

/** The findings to show, in the order of their places: all of them, or one file's. */
export function reported(parts: readonly Part[], reporting: Reporting, file?: string): Finding[] {
  const shown = parts.flatMap((part) => shownIn(part, reporting, file));
  return shown.sort(byPlace);
}
