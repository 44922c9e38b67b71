// Leaves the findings that a revision had out of the squiggles.
import type { PluginCheck } from '../core/engine/check';
import type { Finding } from '../core/engine/finding';
import { repositoryAround } from '../workspace/git/repository';
import { commitNamed, rootWithHistory } from '../workspace/git/revisions';
import { isAtOrBelow, realPath } from '../workspace/paths';
import type { Plugin, Plugins } from '../workspace/plugins';
import type { Settings } from '../workspace/project';
import { SinceRevision } from '../workspace/since';

interface Answer {
  version: number;
  settings: Settings;
  findings: Finding[];
}

/** One repository against one commit. An edit compares only the plugins that hold the file. */
export class NewFindings {
  private readonly top: string;
  /** The name may come to mean another commit. */
  private readonly commit: string;
  private readonly answers = new WeakMap<PluginCheck, Answer>();
  /** The roots that could not be compared. */
  private readonly failed = new Set<string>();
  private since?: { layout: number; revision: SinceRevision };

  /** Throws a message for the author when the revision cannot be read. */
  constructor(
    private readonly plugins: Plugins,
    root: string,
    readonly ref: string,
    /** Called once for each plugin that cannot be compared. */
    private readonly onFailure: (root: string, error: unknown) => void,
  ) {
    this.top = rootWithHistory(root);
    this.commit = commitNamed(this.top, ref);
    const first = plugins.everything.find(
      (each) => repositoryAround(realPath(each.root)) === this.top,
    );
    if (first) this.compare(first);
  }

  /** It knows which files were renamed, so it lasts until one comes or goes. */
  private get revision(): SinceRevision {
    const { layout, folders } = this.plugins;
    if (this.since?.layout !== layout)
      this.since = { layout, revision: new SinceRevision(this.commit, folders) };
    return this.since.revision;
  }

  private compare({ root, check, settings }: Plugin): Finding[] {
    const known = this.answers.get(check);
    if (known?.version === check.version && known.settings === settings) return known.findings;
    const { findings } = this.revision.newIn({ root, check, reporting: settings });
    this.answers.set(check, { version: check.version, settings, findings });
    return findings;
  }

  /** Nothing for a plugin that the commit says nothing about, as in another repository. All its findings count. */
  in(plugin: Plugin, file: string): Finding[] | undefined {
    const { root } = plugin;
    if (this.failed.has(root) || !isAtOrBelow(realPath(root), this.top)) return undefined;
    try {
      return this.compare(plugin).filter((finding) => finding.file === file);
    } catch (error) {
      this.failed.add(root);
      this.onFailure(root, error);
      return undefined;
    }
  }
}
