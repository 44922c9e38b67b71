import { editing, type Fix, replace, replaceFix } from '../../edits/change';
import { moveFix } from '../../engine/move';
import { yamlText } from '../../syntax/frontmatter';
import type { YamlField } from '../../syntax/yaml';
import { normalSkillName } from '../../text/names';
import { parentOf } from '../../text/paths';
import type { SkillSubject } from '../common/subjects';

/** The name field, when it holds some text. Anything else is a missing or mistyped field. */
export function nameField({ fields }: SkillSubject): YamlField | undefined {
  const field = fields.get('name');
  return field?.value.text.trim() ? field : undefined;
}

/** Gives the skill a name, in its frontmatter and on its folder, changing whichever differs. */
export function renameSkill(
  { folder, place }: SkillSubject,
  { value }: YamlField,
  name: string,
): Fix | undefined {
  if (place.name === '' || normalSkillName(place.name) === normalSkillName(name))
    return replaceFix(`Change the name to "${name}"`, 'unsafe', value, yamlText(name));
  const from = parentOf(place.file);
  const edits =
    value.text === name ? [] : [editing(value.source, [replace(value, yamlText(name))])];
  return moveFix(
    folder,
    `Rename the ${edits.length > 0 ? 'skill and its ' : ''}folder to "${name}"`,
    { from, to: `${parentOf(from)}/${name}` },
    edits,
  );
}
