import type { Subject } from '../../engine/component';
import type { Folder } from '../../files/folder';
import { isSkillFile, SKILL_FILE, SKILLS_FOLDER } from '../../spec/agent-skills';
import { Failure } from '../../text/failure';
import { isOpaque, join, nameOf, parentOf, upFrom } from '../../text/paths';

/** A file that its author means as a skill, whether or not a client will find it there. */
export interface SkillPlace {
  file: string;
  /** The folder in which clients look for skills. */
  home: string;
  /** The name of its folder; empty when it lies directly in skills/. */
  name: string;
  misplaced?: 'too-deep' | 'no-folder' | 'letter-case';
}

export interface SkillLayout {
  home: string;
  places: SkillPlace[];
  /** A SKILL.md further down inside a skill. */
  nested: string[];
  /** Links, other than to a SKILL.md, that lead out of the plugin. */
  leaving: string[];
}

const depthOf = (path: string): number => path.split('/').length;

/** In a wrong place and a wrong letter case too, only frontmatter shows that a skill is meant. */
function isMeantAsSkill(folder: Folder, path: string): boolean {
  return nameOf(path) === SKILL_FILE || folder.peek(path)?.text.startsWith('---') === true;
}

/** Sorts what is below a child of the skills folder. */
function sortFiles(folder: Folder, child: string, isSkill: boolean, layout: SkillLayout): void {
  const skills = new Set(isSkill ? [child] : []);
  const below = folder
    .walk(child)
    .filter(([path]) => parentOf(path) !== child || !isSkillFile(path));
  // Shallow files first, so that a skill is known before what is inside it.
  below.sort(([a], [b]) => depthOf(a) - depthOf(b));
  for (const [path, kind] of below) {
    if (kind === 'link' && folder.locate(path).kind === 'outside') {
      layout.leaving.push(path);
      continue;
    }
    if (!isSkillFile(path)) continue;
    if (upFrom(path).some((each) => skills.has(each))) {
      if (nameOf(path) === SKILL_FILE) layout.nested.push(path);
    } else if (isMeantAsSkill(folder, path)) {
      skills.add(parentOf(path));
      layout.places.push({
        file: path,
        home: layout.home,
        name: nameOf(parentOf(path)),
        misplaced: 'too-deep',
      });
    }
  }
}

/** Looks for a skill in a folder, or a link to one, directly inside the skills folder. */
function sortChild(
  folder: Folder,
  name: string,
  kind: 'folder' | 'link',
  layout: SkillLayout,
): void {
  const { home } = layout;
  const child = join(home, name);
  const file = join(child, SKILL_FILE);
  const place = folder.locate(file);
  if (place.kind === 'outside' && folder.files.follow(file) instanceof Failure) {
    layout.leaving.push(child);
    return;
  }
  // A dangling skills/notes.md was never going to be a skill.
  if (place.kind === 'broken' && kind === 'link' && /\.\w+$/.test(name)) return;
  const spelt = place.kind === 'missing' ? place.spelt : file;
  const isSkill = spelt !== undefined;
  if (isSkill)
    layout.places.push({
      file: spelt,
      home,
      name,
      misplaced: spelt === file ? undefined : 'letter-case',
    });
  if (isSkill || kind === 'folder') sortFiles(folder, child, isSkill, layout);
}

/** Looks through a skills folder as a client does (§7.1), and then where a client would not. */
export function findSkills(folder: Folder, home = SKILLS_FOLDER): SkillLayout {
  const layout: SkillLayout = { home, places: [], nested: [], leaving: [] };
  for (const [name, kind] of folder.entries(home)) {
    if (isOpaque(name)) continue;
    if (isSkillFile(name) && kind !== 'folder') {
      layout.places.push({ file: join(home, name), home, name: '', misplaced: 'no-folder' });
    } else if (kind === 'folder' || kind === 'link') {
      sortChild(folder, name, kind, layout);
    }
  }
  return layout;
}

export interface LayoutSubject extends Subject {
  layout: SkillLayout;
}
