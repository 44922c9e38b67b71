// Skills outside any plugin.
import { skillsIn } from '../components/skills/skills';
import type { Format } from '../engine/component';
import { SKILLS_FOLDER } from '../spec/agent-skills';

/** The home of a skill whose SKILL.md lies at the root. */
export const ROOT_HOME = '';

const made = new Map<string, Format>();

/** The format of a folder that keeps skills in these homes. The same homes give the same object. */
export function looseSkillsIn(homes: readonly string[]): Format {
  const key = JSON.stringify(homes);
  const format: Format = made.get(key) ?? {
    id: 'skills',
    name: 'Skills',
    kind: 'skills',
    manifests: [],
    components: homes.filter((home) => home !== ROOT_HOME).map((home) => skillsIn(home)),
  };
  made.set(key, format);
  return format;
}

export const looseSkills = looseSkillsIn([ROOT_HOME, SKILLS_FOLDER]);

/** The folders, or the one file, that such a format reads. */
export const homesOf = ({ components }: Format): string[] =>
  components.flatMap(({ unit }) => (unit?.scope === 'skills' ? unit.path : []));
