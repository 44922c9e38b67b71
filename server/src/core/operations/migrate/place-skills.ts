import { findSkills } from '../../components/skills/layout';
import { withoutSettings } from '../../config/project';
import { type Change, editing } from '../../edits/change';
import { setValue } from '../../edits/json-edits';
import type { Move } from '../../edits/moves';
import { canMove, referenceEdits } from '../../engine/move';
import { verdictOf } from '../../engine/verdict';
import { agentPlugins } from '../../formats/agent-plugins/agent-plugins';
import { checkOf } from '../../formats/formats';
import { pathsIn } from '../../formats/native/read-native';
import { SKILL_FILE } from '../../spec/agent-skills';
import { field, isString } from '../../syntax/json';
import { isLegalName, nearestName } from '../../text/names';
import { climbsOut, isOpaque, isWithin, nameOf, parentOf } from '../../text/paths';
import { fixDraft } from '../fix-all';
import type { Migration } from './migration';

/** What belongs to the repository or to a native client, and not to a skill at the root. */
const STAYS_AT_ROOT =
  /^(\.|(README|LICEN[CS]E|CHANGELOG|NOTICE)\b|(skills|agents|commands|hooks|mcp\.json|plugin\.json|pluglens\.json|gemini-extension\.json)$)/i;

const legalName = (name: string): string | undefined =>
  isLegalName(name, 'skill') ? name : nearestName(name, 'skill');

function move({ folder, apply }: Migration, what: string, moves: Move[]): void {
  apply(
    what,
    ...referenceEdits({ folder, components: agentPlugins.components }, moves),
    ...moves.map((each): Change => ({ kind: 'move', ...each })),
  );
}

function moveRootSkill(migration: Migration): string[] {
  const { folder, folderName, report } = migration;
  if (folder.locate(SKILL_FILE).kind !== 'file') return [];
  const to = `skills/${legalName(folderName) ?? 'skill'}`;
  const isLone = migration.natives().length === 0;
  // In a plugin the root holds more than the skill, so only a skill's customary folders go along.
  const belongs = (name: string): boolean =>
    isLone
      ? !STAYS_AT_ROOT.test(name) || name === 'agents'
      : [SKILL_FILE, 'scripts', 'references', 'assets'].includes(name);
  if (!folder.isFree(to)) {
    report.left.push(`The SKILL.md at the root stays, since ${to} is taken.`);
    return [];
  }
  move(
    migration,
    `Moved the skill and its files into ${to}/.`,
    [...folder.entries('').keys()]
      .filter((name) => !isOpaque(name) && belongs(name))
      .map((name) => ({ from: name, to: `${to}/${name}` })),
  );
  if (isLone)
    report.clients.push(`The folder is now a plugin. To install the skill alone, use ${to}/.`);
  return ['.'];
}

/** Skill folders that a native client finds and a portable one would not. */
function straySkills({ folder, natives, report }: Migration): string[] {
  const declared = natives()
    .flatMap(({ object }) => pathsIn(field(object, 'skills')))
    .filter((path) => path !== '.' && !isWithin(path, 'skills'));
  const elsewhere = [...new Set(declared)].flatMap((path) => {
    const files = climbsOut(path)
      ? []
      : folder
          .walk(path)
          .map(([file]) => file)
          .filter((file) => nameOf(file) === SKILL_FILE)
          .map(parentOf);
    if (files.length === 0)
      report.left.push(`The skills path ${path} holds no skill inside the plugin.`);
    return files.filter((each) => !files.some((outer) => outer !== each && isWithin(each, outer)));
  });
  const deep = findSkills(folder)
    .places.filter(({ misplaced }) => misplaced === 'too-deep')
    .map(({ file }) => parentOf(file));
  return [...new Set([...deep, ...elsewhere])];
}

/** A native path that named a folder of skills must now name skills/. */
function followInNatives({ folder, natives, apply }: Migration, moved: string[]): void {
  for (const { object } of natives()) {
    const node = field(object, 'skills');
    const written = (node?.items ?? [node]).filter(isString);
    const paths = written.flatMap((each) => {
      const [path = ''] = pathsIn(each);
      if (path === 'skills' || !moved.some((from) => isWithin(from, path))) return [each.value];
      const keepsSome =
        path !== '.' && folder.walk(path).some(([file]) => nameOf(file) === SKILL_FILE);
      return keepsSome ? [each.value, './skills/'] : ['./skills/'];
    });
    if (!node || paths.join() === written.map(({ value }) => value).join()) continue;
    const distinct = [...new Set(paths)];
    apply(
      `Updated "skills" in ${object.source.file}.`,
      editing(object.source, [
        setValue(node, node.items || distinct.length > 1 ? distinct : distinct[0]),
      ]),
    );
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

export function placeSkills(migration: Migration): void {
  const { draft, folder, report } = migration;
  const moved = moveRootSkill(migration);
  for (const from of straySkills(migration)) {
    const to = `skills/${legalName(nameOf(from)) ?? nameOf(from)}`;
    if (canMove(folder, { from, to })) {
      move(migration, `Moved ${from} to ${to}.`, [{ from, to }]);
      moved.push(from);
    } else if (!isWithin(from, 'skills'))
      report.left.push(
        `The skill in ${from} cannot move to ${to}: that place is taken, or a symbolic link would break.`,
      );
  }
  followInNatives(migration, moved);
  const reporting = { project: withoutSettings(), root: '', clients: [] };
  const repaired = fixDraft(draft, {
    reporting,
    unsafe: true,
    wants: ({ rule, file }) => REPAIRS.includes(rule) && isWithin(file.toLowerCase(), 'skills'),
  });
  for (const { file, fixes } of repaired) report.done.push(`${file}: ${fixes[0]?.title}.`);
  for (const [part, finding] of verdictOf(
    checkOf(draft)
      .parts()
      .filter(({ scope }) => scope.startsWith('skill')),
  ).lost) {
    report.left.push(
      finding.message.startsWith(part.file) ? finding.message : `${part.file}: ${finding.message}`,
    );
  }
}
