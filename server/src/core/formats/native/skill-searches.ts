// Where each client looks for the skills of a native plugin.
import {
  declaredPaths,
  isPattern,
  manifestObject,
  pathFromRoot,
  pathNodes,
} from '../../components/common/declared';
import type { SkillHome } from '../../components/skills/layout';
import type { SkillSearch } from '../../components/skills/skills';
import type { PluginContext } from '../../engine/component';
import { isSkillFile, SKILLS_FOLDER } from '../../spec/agent-skills';
import { field } from '../../syntax/json';
import { parentOf, upFrom } from '../../text/paths';

const ROOT_SKILL: SkillHome = { path: '', depth: 'none', ownSkill: 'only' };

const declared = (context: PluginContext): string[] =>
  declaredPaths(context, 'skills').map(({ path }) => path);

/** A declared path that is no folder is reported in the manifest. */
const folders = ({ folder }: PluginContext, paths: string[]): string[] =>
  paths.filter((path) => folder.locate(path).kind === 'folder');

/** The default folder, and without one a SKILL.md in the root. */
function byDefault({ folder }: PluginContext, reach: Omit<SkillHome, 'path'>): SkillHome[] {
  const usual = { ...reach, path: SKILLS_FOLDER };
  return folder.locate(SKILLS_FOLDER).kind === 'missing' ? [usual, ROOT_SKILL] : [usual];
}

/** Declared paths add to the default. */
export const claudeCodeSkills: SkillSearch = (context) => {
  const reach = { ownSkill: 'only', losesStrays: true } as const;
  const paths = declared(context);
  if (paths.length === 0) return byDefault(context, reach);
  const all = new Set([SKILLS_FOLDER, ...folders(context, paths)]);
  return [...all].map((path) => ({ ...reach, path }));
};

/** Declared paths replace the default. */
export const codexSkills: SkillSearch = (context) => {
  const paths = declared(context);
  const all = paths.length > 0 ? folders(context, paths) : [SKILLS_FOLDER];
  return all.map((path) => ({
    path,
    depth: 'any',
    ownSkill: 'also',
    nests: true,
    skipsHidden: true,
  }));
};

/** The field replaces the default, even when it names nothing. */
export const copilotSkills: SkillSearch = (context) => {
  const reach = { depth: 'any', ownSkill: 'only', skipsHidden: true } as const;
  const node = field(manifestObject(context), 'skills');
  if (!node || node.type === 'null') return byDefault(context, reach);
  if (node.type === 'object') {
    // In this form its paths add to the default.
    const added = pathNodes(field(node, 'paths')).map(({ value }) => pathFromRoot(value));
    return [...new Set([SKILLS_FOLDER, ...folders(context, added)])].map((path) => ({
      ...reach,
      path,
    }));
  }
  return folders(context, declared(context)).map((path) => ({ ...reach, path }));
};

/** The folder that a path to a skill's file, or a pattern, starts from. */
function folderOf(path: string): string {
  const fixed = upFrom(path).find((each) => !isPattern(each)) ?? '';
  return isSkillFile(fixed) ? parentOf(fixed) : fixed;
}

/** How deep Cursor looks is not published, so no depth counts as a fault. */
export const cursorSkills: SkillSearch = (context) => {
  const paths = declared(context).map(folderOf);
  const all = paths.length > 0 ? folders(context, [...new Set(paths)]) : [SKILLS_FOLDER];
  return all.map((path) => ({ path, depth: 'any', ownSkill: 'also' }));
};

export const geminiSkills: SkillSearch = () => [{ path: SKILLS_FOLDER, ownSkill: 'also' }];
