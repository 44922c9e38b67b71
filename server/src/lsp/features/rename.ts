import type { TextDocumentPositionParams } from 'vscode-languageserver/node';
import { nameField, renameSkill } from '../../core/components/skills/naming';
import type { SkillSubject } from '../../core/components/skills/skill-subject';
import { changesOf } from '../../core/edits/change';
import type { YamlField } from '../../core/syntax/yaml';
import { nameProblem } from '../../core/text/new-names';
import { holds, rangeOf } from '../../core/text/source';
import { type Context, offsetIn, openFile, skillIn } from '../context';
import { workspaceEdit } from '../edits';
import { requestFailed } from '../requests';

function nameAt(
  context: Context,
  { textDocument, position }: TextDocumentPositionParams,
): { root: string; skill: SkillSubject; field: YamlField } | undefined {
  const file = openFile(context, textDocument.uri);
  const skill = file && skillIn(file);
  const field = skill && nameField(skill);
  return field && holds({ ...field.key, end: field.value.end }, offsetIn(file, position))
    ? { root: file.plugin.root, skill, field }
    : undefined;
}

export function registerRename(context: Context): void {
  const { connection, updater } = context;
  connection.onPrepareRename((params) => {
    const value = nameAt(context, params)?.field.value;
    return value && { range: rangeOf(value), placeholder: value.text };
  });
  connection.onRenameRequest(async (params) => {
    await updater.settled();
    const found = nameAt(context, params);
    if (!found) return null;
    const problem = nameProblem(params.newName, 'skill');
    const fix = problem ? undefined : renameSkill(found.skill, found.field, params.newName);
    return fix
      ? workspaceEdit(context, found.root, changesOf(fix))
      : requestFailed(problem ?? `There is a folder "${params.newName}" already.`);
  });
}
