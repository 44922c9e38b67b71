import { lossIn } from './clients/predict';
import type { Profile } from './clients/profile';
import { join } from './files';
import { byPlace, type Finding } from './model/finding';
import type { Part } from './model/verdict';
import type { Project } from './project';
import { ruleCrashed } from './rules/run';

/** What the author asked to hear about one plugin. */
export interface Reporting {
  project: Project;
  /** The plugin's root, relative to the project file's folder. */
  root: string;
  clients: readonly Profile[];
}

/** The findings to show, in the order of their places: all of them, or one file's. */
export function reported(parts: readonly Part[], { project, root, clients }: Reporting, file?: string): Finding[] {
  return parts.flatMap(({ scope, findings }) => findings.filter((finding) => file === undefined || finding.file === file).flatMap((finding): Finding[] => {
    const losses = clients.map((profile) => lossIn(profile, scope, finding)).filter(Boolean);
    if (finding.latent && losses.length === 0) return [];
    const path = join(root, finding.file);
    const severity = project.level(finding.rule, path) ?? finding.severity;
    if (severity === 'off' || (project.ignores(path) && finding.rule !== ruleCrashed.id)) return [];
    return [{ ...finding, severity, message: [finding.message, ...losses].join(' ') }];
  })).sort(byPlace);
}
