import { changesOf, editFix, editing, type Fix } from '../../edits/change';
import type { Move } from '../../edits/moves';
import type { Following, Renaming } from '../../engine/assistance';
import { moveFix, moveObstacle } from '../../engine/move';
import type { Folder } from '../../files/folder';
import { SKILL_FILE } from '../../spec/agent-skills';
import { parseFrontmatter } from '../../syntax/frontmatter';
import type { YamlField } from '../../syntax/yaml';
import { Failure } from '../../text/failure';
import { isLegalName, normalSkillName } from '../../text/names';
import { nameProblem } from '../../text/new-names';
import { join, nameOf, parentOf } from '../../text/paths';
import { holds, type Spot } from '../../text/source';
import type { SkillSubject } from './skill-subject';
import { setText } from './yaml-fixes';

/** The name field, when it holds some text. Anything else is a missing or mistyped field. */
export function nameField({ fields }: SkillSubject): YamlField | undefined {
  const field = fields.get('name');
  return field?.value.text.trim() ? field : undefined;
}

export const wholeField = ({ key, value }: YamlField): Spot => ({ ...key, end: value.end });

function folderMove({ place }: SkillSubject, name: string): Move {
  const from = parentOf(place.file);
  return { from, to: join(parentOf(from), name) };
}

/** Gives the skill a name, in its frontmatter and on its folder, changing whichever differs. */
export function renameSkill(skill: SkillSubject, field: YamlField, name: string): Fix | undefined {
  const { place, source } = skill;
  const edit = setText(field, name);
  if (!edit) return undefined;
  if (place.name === '' || normalSkillName(place.name) === normalSkillName(name)) {
    return editFix(`Change the name to "${name}"`, 'unsafe', source, [edit]);
  }
  const move = folderMove(skill, name);
  if (field.value.text === name) return moveFix(skill, `Rename the folder to "${name}"`, move);
  const change = editing(source, [edit]);
  return moveFix(skill, `Rename the skill and its folder to "${name}"`, move, [change]);
}

export function skillRenaming(skill: SkillSubject, offset: number): Renaming | undefined {
  const field = nameField(skill);
  if (!field || !holds(wholeField(field), offset)) return undefined;
  return {
    at: field.value,
    name: field.value.text,
    changesFor(name) {
      const problem = nameProblem(name, 'skill');
      if (problem) throw new Error(problem);
      const fix = renameSkill(skill, field, name);
      if (fix) return changesOf(fix);
      const obstacle = moveObstacle(skill.folder, folderMove(skill, name));
      throw new Error(obstacle ?? 'This name has to be changed by hand.');
    },
  };
}

/** Gives the skill in a folder that folder's name. */
export function nameAfterFolder(folder: Folder, path: string): Following | undefined {
  const name = nameOf(path);
  const source = folder.peek(join(path, SKILL_FILE));
  const frontmatter = source && parseFrontmatter(source);
  if (!frontmatter || frontmatter instanceof Failure || !isLegalName(name, 'skill'))
    return undefined;
  const field = frontmatter.fields.find((each) => each.name === 'name');
  if (!field?.value.text) return undefined;
  if (normalSkillName(field.value.text) === normalSkillName(name)) return undefined;
  const edit = setText(field, name);
  return edit && { name, change: editing(field.key.source, [edit]) };
}
