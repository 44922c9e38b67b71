import {
  type Component,
  type PluginContext,
  type Reading,
  subjectIn,
  type Unit,
} from '../../engine/component';
import type { Finding } from '../../engine/finding';
import { rulesIn } from '../../engine/precedence';
import type { AnyRule } from '../../engine/rule';
import { runRules } from '../../engine/run-rules';
import { type Part, partAt } from '../../engine/verdict';
import { type Folder, whyNot } from '../../files/folder';
import { isSkillFile, SKILL_FILE } from '../../spec/agent-skills';
import { Failure } from '../../text/failure';
import { parentOf } from '../../text/paths';
import { wholePath } from '../../text/source';
import { linkFinder } from '../common/markdown-links';
import * as ignoredByGit from '../common/rules/ignored-by-git';
import { isAbsent, PATH_RULES, unusablePart } from '../common/unusable';
import { describeField, suggestInSkill } from './assistance';
import { findSkills, type LayoutSubject, type SkillPlace } from './layout';
import { nameAfterFolder, skillRenaming } from './naming';
import * as advice from './rules/advice';
import * as clientLosses from './rules/client-losses';
import * as fields from './rules/fields';
import * as frontmatter from './rules/frontmatter';
import * as links from './rules/links';
import * as names from './rules/name';
import * as places from './rules/place';
import * as strayFiles from './rules/stray-files';
import { contextCost, skillAt, type SkillSubject, skillSubject } from './skill-subject';

const SKILL_RULES = rulesIn<AnyRule<SkillSubject>>([
  ignoredByGit,
  advice,
  clientLosses,
  fields,
  frontmatter,
  links,
  names,
  places,
]);
const LAYOUT_RULES = rulesIn<AnyRule<LayoutSubject>>([strayFiles]);

function letterCaseFindings(
  context: PluginContext,
  { home, name, misplaced }: SkillPlace,
): Finding[] {
  if (misplaced !== 'letter-case') return [];
  const wanted = `${home}/${name}/${SKILL_FILE}`;
  return unusablePart(context, 'skill', wanted, new Failure('does not exist')).findings;
}

function readSkill(context: PluginContext, place: SkillPlace): Part {
  const source = context.folder.read(place.file);
  const subject = source instanceof Failure ? source : skillSubject(context, place, source);
  if (subject instanceof Failure)
    return unusablePart(context, 'skill', place.file, subject, place.name);
  const findings = [
    ...letterCaseFindings(context, place),
    ...runRules(SKILL_RULES, subject, 'skill', place.file),
  ];
  const written = subject.fields.get('name')?.value;
  const name = place.name.normalize('NFC') || (written?.text ?? SKILL_FILE);
  return {
    ...partAt('skill', name, written ?? subject.frontmatter.opening, findings),
    skill: contextCost(subject),
  };
}

const skillUnit = (place: SkillPlace): Unit => ({
  scope: 'skill',
  path: place.file,
  sharedAs: place.misplaced ?? 'in place',
  read: (context) => ({ parts: [readSkill(context, place)] }),
});

/** Why a skills folder that is there cannot be listed, if it cannot. */
function failureOf(folder: Folder, home: string): Failure | undefined {
  const place = folder.locate(home);
  if (isAbsent(place)) return undefined;
  if (place.kind !== 'folder') return new Failure(whyNot('folder', place));
  const listing = folder.files.list(place.real);
  return listing instanceof Failure ? listing : undefined;
}

/** The folder's own part. Each skill in it is a unit of its own. */
function readFolder(context: PluginContext, home: string): Reading {
  const failure = failureOf(context.folder, home);
  if (failure) return { parts: [unusablePart(context, 'skills', home, failure)] };
  const layout = findSkills(context.folder, home);
  const findings = runRules(
    LAYOUT_RULES,
    { ...subjectIn(context, 'skills'), layout },
    'skills',
    home,
  );
  return {
    parts: [partAt('skills', '', wholePath(home), findings)],
    inner: new Map(layout.places.map((place) => [place.file, skillUnit(place)])),
  };
}

/** A folder with a folder for each skill. */
export function skillsIn(home: string): Component {
  return {
    owns: isSkillFile,
    unit: { scope: 'skills', path: home, read: (context) => readFolder(context, home) },
    rules: [...PATH_RULES, ...SKILL_RULES, ...LAYOUT_RULES],
    references: (_, source, wanted) => linkFinder(source)(wanted),
    language: 'skill',
    suggest: suggestInSkill,
    describe(cursor) {
      const skill = skillAt(cursor, home);
      return skill && describeField(skill, cursor.offset);
    },
    renaming(cursor) {
      const skill = skillAt(cursor, home);
      return skill && skillRenaming(skill, cursor.offset);
    },
    followFolder: ({ folder }, path) =>
      parentOf(path) === home ? nameAfterFolder(folder, path) : undefined,
  };
}
