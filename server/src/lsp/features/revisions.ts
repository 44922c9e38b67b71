// Compare with Revision, and Show Only New Findings.
import path from 'node:path';
import { isWarnedOf } from '../../core/operations/diff/model';
import { diffMarkdown, diffText } from '../../core/operations/diff/render';
import { messageOf } from '../../core/text/words';
import type { Comparison } from '../../protocol';
import { diffSince } from '../../workspace/diff-since';
import { Disk } from '../../workspace/disk';
import { repositoryAround } from '../../workspace/git/repository';
import { recentRevisions } from '../../workspace/git/revisions';
import { gitPolicy } from '../../workspace/git/run';
import type { Context } from '../context';
import { NewFindings } from '../new-findings';
import { tell } from '../notices';
import { answer } from '../requests';

const MOST_LISTED = 200;

function requireGit(): void {
  if (!gitPolicy.isAllowed)
    throw new Error('Pluglens does not run git in Restricted Mode, so it cannot read a revision.');
}

function comparisonOf({ plugins }: Context, root: string, ref: string): Comparison {
  const { texts } = plugins.buffers;
  // As a pull request names them.
  const from = repositoryAround(root) ?? root;
  const diff = diffSince({ disk: new Disk(texts), paths: [root], ref, from, open: texts.keys() });
  const warned = diff.plugins.filter(isWarnedOf).flatMap(({ after }) => after ?? []);
  return {
    report: { text: diffText(diff), places: [], markdown: diffMarkdown(diff) },
    unbumped: warned.map((each) => ({ root: path.join(from, each.root), name: each.name })),
  };
}

/** Plugins that fail together, as those of one submodule do, share a notice. */
function failureTeller(context: Context, ref: string): (root: string, error: unknown) => void {
  const waiting: string[] = [];
  function tellWaiting(error: unknown): void {
    const [first = '', ...others] = waiting.splice(0);
    const who = others.length > 0 ? `${first} and ${others.length} more` : first;
    const lead = `All findings are shown for ${who}, which cannot be compared with ${ref}.`;
    tell(context, `${lead} ${messageOf(error)}`);
  }
  return (root, error) => {
    if (waiting.length === 0) setImmediate(tellWaiting, error);
    waiting.push(path.basename(root));
  };
}

export function registerRevisions(context: Context): void {
  const { plugins, publisher, updater } = context;
  function publishOnly(onlyNew: NewFindings | undefined): Promise<void> {
    publisher.onlyNew = onlyNew;
    updater.schedule();
    return updater.settled();
  }
  answer(context, 'pluglens/repositories', async () => {
    await updater.settled();
    const tops = plugins.everything.flatMap(({ root }) => repositoryAround(root) ?? []);
    return [...new Set(tops)].sort();
  });
  answer(context, 'pluglens/revisions', ({ root }) => {
    requireGit();
    return recentRevisions(root, MOST_LISTED);
  });
  answer(context, 'pluglens/compareRevision', ({ root, ref }) => {
    requireGit();
    return comparisonOf(context, root, ref);
  });
  answer(context, 'pluglens/hideOldFindings', async ({ root, ref }) => {
    requireGit();
    await updater.settled();
    await publishOnly(new NewFindings(plugins, root, ref, failureTeller(context, ref)));
  });
  answer(context, 'pluglens/showAllFindings', () => publishOnly(undefined));
  answer(context, 'pluglens/since', () => publisher.onlyNew?.ref ?? null);
}
