// The commands that create or convert things.
import path from 'node:path';
import { pathsOf } from '../../core/edits/change';
import type { PluginContext } from '../../core/engine/component';
import type { Folder } from '../../core/files/folder';
import { ALL_RULES, ruleNamed } from '../../core/formats/all-rules';
import { DECIDING_FILE } from '../../core/formats/detect';
import { checkOf } from '../../core/formats/formats';
import { explain } from '../../core/operations/explain';
import { followUp } from '../../core/operations/follow-moves';
import { forPreview } from '../../core/operations/migrate/for-preview';
import { planMigration } from '../../core/operations/migrate/plan';
import { newServer, newSkill, parseServer } from '../../core/operations/scaffold';
import { nameProblem } from '../../core/text/new-names';
import { messageOf } from '../../core/text/words';
import { applyChanges } from '../../workspace/apply';
import { addCiCheck, ignoredByGit, planCiCheck } from '../../workspace/ci-check';
import { createPlugin } from '../../workspace/create';
import { Disk } from '../../workspace/disk';
import { repositoryAround } from '../../workspace/git/repository';
import { isAtOrBelow, relativePath } from '../../workspace/paths';
import type { Context } from '../context';
import { applyInEditor, workspaceEdit } from '../edits';
import { answer } from '../requests';

export function registerAuthoring(context: Context): void {
  const { plugins, updater } = context;
  // Read afresh: these run right after files were made or moved, perhaps before a watcher has said so.
  const contextAt = (root: string): PluginContext =>
    checkOf(new Disk(plugins.buffers.texts).filesOf(root)).context();
  const folderAt = (root: string): Folder => contextAt(root).folder;

  answer(context, 'pluglens/explain', ({ rule: id = '' }) => {
    const rule = ruleNamed(id);
    return {
      text: rule ? explain(rule) : '',
      rules: ALL_RULES.map((each) => ({ id: each.id, summary: each.summary })),
    };
  });
  answer(context, 'pluglens/checkName', ({ name, of }) => nameProblem(name, of) ?? null);
  answer(context, 'pluglens/newPlugin', ({ root }) => {
    createPlugin(root);
    updater.noticed([{ path: root, structural: true }]);
  });
  answer(context, 'pluglens/addSkill', ({ root, name, description }) => {
    const change = newSkill(folderAt(root), name, description);
    applyChanges(root, [change]);
    updater.noticed([{ path: path.join(root, change.file), structural: true }]);
    return path.join(root, change.file);
  });
  answer(context, 'pluglens/planCiCheck', ({ root, folder }) => {
    const found = repositoryAround(root);
    const repository = found ?? folder;
    return { repository, hasGit: found !== undefined, ...planCiCheck(repository, __dirname) };
  });
  answer(context, 'pluglens/addCiCheck', ({ root, repository, replace }) => {
    addCiCheck(repository, __dirname, replace);
    return ignoredByGit(repository, path.join(root, DECIDING_FILE));
  });
  answer(context, 'pluglens/parseServer', ({ root, text }) => {
    try {
      return { id: parseServer(folderAt(root), text).id };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  });
  answer(context, 'pluglens/addServer', async ({ root, id, text }) => {
    const change = newServer(folderAt(root), id, text);
    await applyInEditor(context, root, 'Add MCP Server', [change]);
    const [file = ''] = pathsOf(change);
    return path.join(root, file);
  });
  answer(context, 'pluglens/followMoves', ({ moves }) => {
    const root = moves[0] && plugins.holding(moves[0].to)[0]?.plugin.root;
    if (root === undefined) return null;
    const isInside = (file: string): boolean => file !== root && isAtOrBelow(file, root);
    const inside = moves
      .filter(({ from, to }) => isInside(from) && isInside(to))
      .map(({ from, to }) => ({ from: relativePath(root, from), to: relativePath(root, to) }));
    if (inside.length === 0) return null;
    const { names, changes } = followUp(contextAt(root), inside);
    if (changes.length === 0) return null;
    return { names, files: changes.flatMap(pathsOf), edit: workspaceEdit(context, root, changes) };
  });
  answer(context, 'pluglens/migrate', ({ root, replaceMcp }) => {
    const folder = folderAt(root);
    const plan = planMigration(folder.files, { folderName: path.basename(root), replaceMcp });
    const { report, losses, canReplaceMcp } = plan;
    const changes = forPreview(folder, plan.changes);
    const executables = changes.flatMap((change) =>
      change.kind === 'create' && change.executable ? [path.join(root, change.file)] : [],
    );
    return {
      edit: changes.length > 0 ? workspaceEdit(context, root, changes, true) : undefined,
      report,
      losses,
      canReplaceMcp,
      executables,
    };
  });
}
