// The commands that create or convert things.
import path from 'node:path';
import { editing, replace } from '../../core/edits/change';
import { Folder } from '../../core/files/folder';
import { ALL_RULES, ruleNamed } from '../../core/formats/all-rules';
import { explain } from '../../core/operations/explain';
import { planMigration } from '../../core/operations/migrate/plan';
import { newServer, newSkill, parseServer } from '../../core/operations/scaffold';
import { SKILL_FILE } from '../../core/spec/agent-skills';
import { parseFrontmatter, yamlText } from '../../core/syntax/frontmatter';
import { Failure } from '../../core/text/failure';
import { isLegalName, normalSkillName } from '../../core/text/names';
import { nameProblem } from '../../core/text/new-names';
import { nameOf, parentOf } from '../../core/text/paths';
import { messageOf } from '../../core/text/words';
import { applyChanges } from '../../workspace/apply';
import { createPlugin } from '../../workspace/create';
import { Disk } from '../../workspace/disk';
import type { Context } from '../context';
import { applyInEditor, workspaceEdit } from '../edits';
import { answer } from '../requests';

export function registerAuthoring(context: Context): void {
  const { plugins, updater } = context;
  // Read afresh: these run right after files were made or moved, perhaps before a watcher has said so.
  const folderAt = (root: string): Folder =>
    new Folder(new Disk(plugins.buffers.texts).filesOf(root));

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
  answer(context, 'pluglens/parseServer', ({ root, text }) => {
    try {
      return { id: parseServer(folderAt(root), text).id };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  });
  answer(context, 'pluglens/addServer', async ({ root, id, text }) => {
    await applyInEditor(context, root, 'Add MCP Server', [newServer(folderAt(root), id, text)]);
    return path.join(root, 'mcp.json');
  });
  answer(context, 'pluglens/followFolder', ({ path: renamed }) => {
    const [within] = plugins.holding(renamed);
    if (context.ownMoves.delete(renamed) || !within || parentOf(within.file) !== 'skills')
      return null;
    const name = nameOf(within.file);
    const source = folderAt(within.plugin.root).peek(`${within.file}/${SKILL_FILE}`);
    const frontmatter = source && parseFrontmatter(source);
    const value =
      frontmatter instanceof Failure
        ? undefined
        : frontmatter?.fields.find((field) => field.name === 'name')?.value;
    if (
      !value?.text ||
      !isLegalName(name, 'skill') ||
      normalSkillName(value.text) === normalSkillName(name)
    )
      return null;
    return {
      name,
      edit: workspaceEdit(context, within.plugin.root, [
        editing(value.source, [replace(value, yamlText(name))]),
      ]),
    };
  });
  answer(context, 'pluglens/migrate', ({ root, replaceMcp }) => {
    const { changes, report, canReplaceMcp } = planMigration(folderAt(root).files, {
      folderName: path.basename(root),
      replaceMcp,
    });
    const executables = changes.flatMap((change) =>
      change.kind === 'create' && change.executable ? [path.join(root, change.file)] : [],
    );
    return {
      edit: changes.length > 0 ? workspaceEdit(context, root, changes, true) : undefined,
      report,
      canReplaceMcp,
      executables,
    };
  });
}
