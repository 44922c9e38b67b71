import { DESCRIPTION, skill, skillText } from '../../../engine/examples';
import { moveFix } from '../../../engine/move';
import type { Rule } from '../../../engine/rule';
import { SKILL_FILE } from '../../../spec/agent-skills';
import { isLegalName, nearestName } from '../../../text/names';
import { parentOf } from '../../../text/paths';
import { wholePath } from '../../../text/source';
import type { SkillSubject, Subject } from '../../common/subjects';
import type { SkillLayout } from '../layout';

export interface LayoutSubject extends Subject {
  layout: SkillLayout;
}

export const skillTooDeep: Rule<SkillSubject> = {
  id: 'skill-too-deep',
  severity: 'error',
  summary: 'A skill lies in a category folder.',
  explanation: 'Clients look for skills/<name>/SKILL.md and must not search any deeper.',
  spec: 'Agent Plugins §7.1',
  bad: { 'skills/finance/report/SKILL.md': skillText() },
  good: skill(),
  check({ folder, place, frontmatter }, report) {
    if (place.misplaced !== 'too-deep') return;
    const to = `skills/${place.name}`;
    const remedy = folder.isFree(to)
      ? `Move it to ${to}/.`
      : `${to}/ is taken, so move it directly under skills/ by another name.`;
    report(
      frontmatter.opening,
      `Clients look only one folder deep, so this skill never loads. ${remedy}`,
      {
        fixes: [moveFix(folder, `Move to ${to}`, { from: parentOf(place.file), to })],
      },
    );
  },
};

export const skillWithoutFolder: Rule<SkillSubject> = {
  id: 'skill-without-folder',
  severity: 'error',
  summary: 'SKILL.md lies directly in skills/.',
  explanation: 'Each skill needs a folder of its own name, even when the plugin has only one.',
  spec: 'Agent Plugins §7.1',
  bad: { 'skills/SKILL.md': skillText() },
  good: skill(),
  check({ folder, place, frontmatter, fields }, report) {
    if (place.misplaced !== 'no-folder') return;
    const written = fields.get('name')?.value.text ?? '';
    const name = isLegalName(written, 'skill') ? written.trim() : nearestName(written, 'skill');
    const to = `skills/${name ?? '<name>'}/${SKILL_FILE}`;
    report(
      frontmatter.opening,
      `Clients look for skills only in folders below skills/, so this one never loads. Move it to ${to}.`,
      {
        fixes: [name !== undefined && moveFix(folder, `Move to ${to}`, { from: place.file, to })],
      },
    );
  },
};

export const skillNested: Rule<LayoutSubject> = {
  id: 'skill-nested',
  severity: 'warning',
  summary: 'A SKILL.md lies inside another skill.',
  explanation:
    'Clients treat it as an ordinary file of the outer skill. That is fine for a sample; a skill that should load needs its own folder directly under skills/.',
  spec: 'Agent Plugins §7.1',
  bad: { ...skill(), 'skills/report/weekly/SKILL.md': skillText(`name: weekly\n${DESCRIPTION}`) },
  good: { ...skill(), 'skills/weekly/SKILL.md': skillText(`name: weekly\n${DESCRIPTION}`) },
  check({ folder, layout }, report) {
    for (const file of layout.nested.filter((each) => !folder.files.ignored(each, 'file'))) {
      const source = folder.peek(file);
      const name = /^name: *["']?([\w-]+)/m.exec(source?.text ?? '')?.[1] ?? '';
      const fix =
        isLegalName(name, 'skill') &&
        moveFix(folder, `Move to skills/${name}`, { from: parentOf(file), to: `skills/${name}` });
      // It may be a sample, which no batch of fixes should turn into a skill.
      report(
        source?.lineAt(0) ?? wholePath(file),
        'This SKILL.md is inside another skill, so clients never load it. Unless it is a sample, give it a folder of its own directly under skills/.',
        {
          fixes: [fix && { ...fix, safety: 'manual' }],
        },
      );
    }
  },
};

export const skillFileOutsidePlugin: Rule<LayoutSubject> = {
  id: 'skill-file-outside-plugin',
  severity: 'warning',
  summary: "A skill's file is a symbolic link that leads out of the plugin.",
  explanation:
    'The skill loads, but clients deny access to that file, and an install does not bring it along.',
  spec: 'Agent Plugins §4.1',
  bad: { ...skill(), '../guide.md': '', 'skills/report/guide.md': { link: '../../../guide.md' } },
  good: { ...skill(), 'skills/report/guide.md': '' },
  check({ layout }, report) {
    for (const file of layout.leaving) {
      report(
        wholePath(file),
        `${file} is a link that leads outside the plugin, so clients deny access to it. Put a copy in the link's place.`,
      );
    }
  },
};
