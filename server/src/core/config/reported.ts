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

/** The findings to show, in the order of their places: all of them, or one file's. */
export function reported(
  parts: readonly Part[],
  { project, root, clients }: Reporting,
  file?: string,
): Finding[] {
  const shown: Finding[] = [];
  for (const { scope, findings } of parts) {
    const first = shown.length;
    for (const finding of findings) {
      if (file !== undefined && finding.file !== file) continue;
      const losses = clients.map((profile) => lossIn(profile, scope, finding)).filter(Boolean);
      const path = join(root, finding.file);
      const severity = project.level(finding.rule, path) ?? finding.severity;
      if (
        (finding.latent && losses.length === 0) ||
        severity === 'off' ||
        (project.ignores(path) && finding.rule !== ruleCrashed.id)
      )
        continue;
      const twin =
        finding.latent &&
        shown
          .slice(first)
          .find((other) => other.severity !== 'info' && byPlace(other, finding) === 0);
      if (twin) twin.message = [twin.message, finding.message, ...losses].join(' ');
      else shown.push({ ...finding, severity, message: [finding.message, ...losses].join(' ') });
    }
  }
  return shown.sort(byPlace);
}
