import { lossIn } from '../clients/predict';
import type { Profile } from '../clients/profile';
import { byPlace, type Finding, type Severity, SEVERITY_RANK } from '../engine/finding';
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
function severityOf(finding: Finding, { project, root }: Reporting): Severity | undefined {
  const path = join(root, finding.file);
  const level = project.level(finding.rule, path) ?? finding.severity;
  if (level === 'off') return undefined;
  const isCrash = finding.rule === ruleCrashed.id;
  if (project.ignores(path) && !isCrash) return undefined;
  return level;
}

/** A winner that is turned off, or set lower than this finding, hides nothing. */
function isOutranked(finding: Finding, severity: Severity, reporting: Reporting): boolean {
  return (finding.outrankedBy ?? []).some((winner) => {
    const level = severityOf(winner, reporting);
    return level !== undefined && SEVERITY_RANK[level] <= SEVERITY_RANK[severity];
  });
}

/** An error or warning at the same place, whose message a client's loss can join. */
function twinOf(finding: Finding, shown: Finding[]): Finding | undefined {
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
    const isQuiet = finding.latent || isOutranked(finding, severity, reporting);
    if (isQuiet && losses.length === 0) continue;

    const message = [finding.message, ...losses].join(' ');
    const twin = isQuiet && twinOf(finding, shown);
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
