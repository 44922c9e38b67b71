import type { Folder } from '../../files/folder';
import { isSkillFile, SKILL_FILE } from '../../spec/agent-skills';
import { Failure } from '../../text/failure';
import { isOpaque, isWithin, nameOf, parentOf } from '../../text/paths';

/** A file that its author means as a skill, whether or not a client will find it there. */
export interface SkillPlace {
  file: string;
  /** The name of its folder; empty when it lies directly in skills/. */
  name: string;
  misplaced?: 'too-deep' | 'no-folder' | 'letter-case';
}

export interface SkillLayout {
  places: SkillPlace[];
  /** A SKILL.md further down inside a skill. */
  nested: string[];
  /** Links, other than to a SKILL.md, that lead out of the plugin. */
  leaving: string[];
}

/** Sorts what is below a child of skills/. `skill` is the folder of the skill that we are inside, if any. */
function sortFiles(
  folder: Folder,
  child: string,
  skill: string | undefined,
  layout: SkillLayout,
): void {
  const skills = skill === undefined ? [] : [skill];
  const below = folder
    .walk(child)
    .filter(([path]) => parentOf(path) !== child || !isSkillFile(path));
  // Shallow files first, so that a skill is known before what is inside it.
  for (const [path, kind] of below.sort(([a], [b]) => a.split('/').length - b.split('/').length)) {
    if (kind === 'link' && folder.locate(path).kind === 'outside') layout.leaving.push(path);
    else if (!isSkillFile(path)) continue;
    else if (skills.some((each) => isWithin(path, each)))
      layout.nested.push(...(nameOf(path) === SKILL_FILE ? [path] : []));
    else if (nameOf(path) === SKILL_FILE || folder.peek(path)?.text.startsWith('---')) {
      skills.push(parentOf(path));
      layout.places.push({ file: path, name: nameOf(parentOf(path)), misplaced: 'too-deep' });
    }
  }
}

/** Looks through skills/ as a client does (§7.1), and then where a client would not. */
export function findSkills(folder: Folder): SkillLayout {
  const layout: SkillLayout = { places: [], nested: [], leaving: [] };
  for (const [name, kind] of folder.entries('skills')) {
    const child = `skills/${name}`;
    const file = `${child}/${SKILL_FILE}`;
    if (isOpaque(name)) continue;
    if (isSkillFile(name) && kind !== 'folder')
      layout.places.push({ file: child, name: '', misplaced: 'no-folder' });
    if (kind === 'file' || kind === 'other' || (isSkillFile(name) && kind === 'link')) continue;
    const place = folder.locate(file);
    if (place.kind === 'outside' && folder.files.follow(file) instanceof Failure) {
      layout.leaving.push(child);
      continue;
    }
    // A dangling skills/notes.md was never going to be a skill.
    if (place.kind === 'broken' && kind === 'link' && /\.\w+$/.test(name)) continue;
    const spelt = place.kind === 'missing' ? place.spelt : file;
    if (spelt !== undefined)
      layout.places.push({
        file: spelt,
        name,
        misplaced: spelt === file ? undefined : 'letter-case',
      });
    if (spelt !== undefined || kind === 'folder') sortFiles(folder, child, spelt && child, layout);
  }
  return layout;
}
