import { findSkills } from '../../components/skills/layout';
import { withoutSettings } from '../../config/project';
import { type Change, editing } from '../../edits/change';
import { setValue } from '../../edits/json-edits';
import { inBatches, type Move } from '../../edits/moves';
import { canMove, referenceEdits } from '../../engine/move';
import { verdictOf } from '../../engine/verdict';
import type { Folder } from '../../files/folder';
import { agentPlugins } from '../../formats/agent-plugins/agent-plugins';
import { checkOf } from '../../formats/formats';
import { pathsIn } from '../../formats/native/read-native';
import { MANIFEST_FILE, MCP_FILE } from '../../spec/agent-plugins';
import { SKILL_FILE, SKILLS_FOLDER } from '../../spec/agent-skills';
import { field, isString, type JsonString } from '../../syntax/json';
import { isLegalName, nearestName } from '../../text/names';
import { climbsOut, isOpaque, isWithin, nameOf, parentOf, upFrom } from '../../text/paths';
import { fixDraft } from '../fix-all';
import type { Migration } from './migration';

const REPOSITORY_FILES = /^(\.|(README|LICEN[CS]E|CHANGELOG|NOTICE)\b)/i;

/** What belongs to a plugin or a native client. */
const PLUGIN_ENTRIES = [
  MANIFEST_FILE,
  MCP_FILE,
  SKILLS_FOLDER,
  'agents',
  'commands',
  'hooks',
  'pluglens.json',
  'gemini-extension.json',
];

const CUSTOMARY_IN_SKILL = [SKILL_FILE, 'scripts', 'references', 'assets'];

/** The skills folder as a native manifest names it. */
const NATIVE_SKILLS_PATH = `./${SKILLS_FOLDER}/`;

const legalName = (name: string): string | undefined =>
  isLegalName(name, 'skill') ? name : nearestName(name, 'skill');

function move({ folder, apply }: Migration, what: string, moves: Move[]): void {
  const edits = referenceEdits({ folder, components: agentPlugins.components }, moves);
  const moved = moves.map((each): Change => ({ kind: 'move', ...each }));
  apply(what, ...edits, ...moved);
}

/** Whether an entry at the root goes along with the SKILL.md there. */
function belongsToRootSkill(name: string, isLone: boolean): boolean {
  if (isOpaque(name)) return false;
  // In a plugin the root holds more than the skill, so only a skill's customary folders go along.
  if (!isLone) return CUSTOMARY_IN_SKILL.includes(name);
  // Beside a lone skill, this folder is the skill's own.
  if (name === 'agents') return true;
  if (REPOSITORY_FILES.test(name)) return false;
  return !PLUGIN_ENTRIES.includes(name.toLowerCase());
}

/** Returns whether there was a skill at the root, and it has moved. */
function moveRootSkill(migration: Migration): boolean {
  const { folder, folderName, report } = migration;
  if (folder.locate(SKILL_FILE).kind !== 'file') return false;
  const skillName = legalName(folderName) ?? 'skill';
  const to = `${SKILLS_FOLDER}/${skillName}`;
  if (!folder.isFree(to)) {
    report.left.push(`The SKILL.md at the root stays, since ${to} is taken.`);
    return false;
  }

  const isLone = migration.natives().length === 0;
  const names = [...folder.entries('').keys()].filter((name) => belongsToRootSkill(name, isLone));
  const moves = names.map((name) => ({ from: name, to: `${to}/${name}` }));
  move(migration, `Moved the skill and its files into ${to}/.`, moves);
  if (isLone) {
    report.clients.push(`The folder is now a plugin. To install the skill alone, use ${to}/.`);
  }
  return true;
}

/** The folders at or below a path that have a SKILL.md. */
function skillFoldersIn(folder: Folder, path: string): string[] {
  const files = folder.walk(path).map(([file]) => file);
  return files.filter((file) => nameOf(file) === SKILL_FILE).map(parentOf);
}

function outermost(paths: string[]): string[] {
  const all = new Set(paths);
  const isInsideAnother = (path: string): boolean =>
    upFrom(parentOf(path)).some((above) => all.has(above));
  return paths.filter((path) => !isInsideAnother(path));
}

/** Skill folders outside skills/ that a native manifest names. */
function declaredElsewhere({ folder, natives, report }: Migration): string[] {
  const declared = natives().flatMap(({ object }) => pathsIn(field(object, 'skills')));
  const found: string[] = [];
  for (const path of new Set(declared)) {
    if (path === '.' || isWithin(path, SKILLS_FOLDER)) continue;
    const skills = climbsOut(path) ? [] : skillFoldersIn(folder, path);
    if (skills.length === 0) {
      report.left.push(`The skills path ${path} holds no skill inside the plugin.`);
    }
    found.push(...outermost(skills));
  }
  return found;
}

/** Skill folders that a native client finds and a portable one would not. */
function straySkills(migration: Migration): Set<string> {
  const elsewhere = declaredElsewhere(migration);
  const { places } = findSkills(migration.folder);
  const tooDeep = places.filter(({ misplaced }) => misplaced === 'too-deep');
  const deep = tooDeep.map(({ file }) => parentOf(file));
  return new Set([...deep, ...elsewhere]);
}

/** Returns where the moved skills were. */
function moveStraySkills(migration: Migration): string[] {
  const { folder, report } = migration;
  const moved: string[] = [];
  const wanted = [...straySkills(migration)].map((from) => {
    const skillName = legalName(nameOf(from)) ?? nameOf(from);
    return { from, to: `${SKILLS_FOLDER}/${skillName}` };
  });
  // Each search for references reads the whole plugin, so skills move together where they can.
  for (const batch of inBatches(wanted)) {
    const possible: Move[] = [];
    for (const { from, to } of batch) {
      if (canMove(folder, { from, to })) {
        possible.push({ from, to });
        moved.push(from);
      } else if (!isWithin(from, SKILLS_FOLDER)) {
        report.left.push(
          `The skill in ${from} cannot move to ${to}: that place is taken, or a symbolic link would break.`,
        );
      }
    }
    const [first, ...others] = possible.map(({ from, to }) => `Moved ${from} to ${to}.`);
    if (first === undefined) continue;
    move(migration, first, possible);
    for (const line of others) report.done.push(line);
  }
  return moved;
}

/** What one native skills path must become, now that the skills in `moved` have gone. */
function pathsAfterMove(folder: Folder, written: JsonString, moved: string[]): string[] {
  const [path = ''] = pathsIn(written);
  const lostSome = moved.some((from) => isWithin(from, path));
  if (path === SKILLS_FOLDER || !lostSome) return [written.value];
  const keepsSome = path !== '.' && skillFoldersIn(folder, path).length > 0;
  return keepsSome ? [written.value, NATIVE_SKILLS_PATH] : [NATIVE_SKILLS_PATH];
}

/** A native path that named a folder of skills must now name skills/. */
function followInNatives({ folder, natives, apply }: Migration, moved: string[]): void {
  for (const { object } of natives()) {
    const node = field(object, 'skills');
    if (!node) continue;
    const written = (node.items ?? [node]).filter(isString);
    const before = written.map(({ value }) => value);
    const after = written.flatMap((each) => pathsAfterMove(folder, each, moved));
    if (after.join() === before.join()) continue;

    const distinct = [...new Set(after)];
    const isList = node.items !== undefined || distinct.length > 1;
    const edit = setValue(node, isList ? distinct : distinct[0]);
    apply(`Updated "skills" in ${object.source.file}.`, editing(object.source, [edit]));
  }
}

/** Repairs that only bring a skill's frontmatter or spelling in line, and that native clients read the same. */
const REPAIRS = [
  'skill-name-mismatch',
  'skill-name-invalid',
  'skill-field-missing',
  'skill-without-folder',
  'frontmatter-syntax',
  'frontmatter-missing',
  'file-name-case',
];

function repairSkills({ draft, report }: Migration): void {
  const repaired = fixDraft(draft, {
    reporting: { project: withoutSettings(), root: '', clients: [] },
    unsafe: true,
    wants: ({ rule, file }) =>
      REPAIRS.includes(rule) && isWithin(file.toLowerCase(), SKILLS_FOLDER),
  });
  for (const { file, fixes } of repaired) report.done.push(`${file}: ${fixes[0]?.title}.`);
}

function reportLostSkills({ draft, report }: Migration): void {
  const parts = checkOf(draft).parts();
  const skillParts = parts.filter(({ scope }) => scope.startsWith('skill'));
  for (const [{ file }, { message }] of verdictOf(skillParts).lost) {
    const namesTheFile = message.startsWith(file);
    report.left.push(namesTheFile ? message : `${file}: ${message}`);
  }
}

export function placeSkills(migration: Migration): void {
  const hasRootMoved = moveRootSkill(migration);
  const strays = moveStraySkills(migration);
  followInNatives(migration, hasRootMoved ? ['.', ...strays] : strays);
  repairSkills(migration);
  reportLostSkills(migration);
}
