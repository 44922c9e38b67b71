import { DESCRIPTION, skill, skillText } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/credentials';
import { valueSpot } from '../../../syntax/frontmatter';
import {
  isAscii,
  isLegalName,
  NAME_GRAMMAR,
  nameFaults,
  nearestName,
  normalSkillName,
} from '../../../text/names';
import { listed } from '../../../text/words';
import { nameField, renameSkill } from '../naming';
import type { SkillSubject } from '../skill-subject';

export const skillNameInvalid: Rule<SkillSubject, 'long' | 'spelling' | 'other'> = {
  id: 'skill-name-invalid',
  severity: 'error',
  summary: "A skill's name is not one that clients accept.",
  explanation:
    'A name has 1 to 64 lower-case letters, digits and hyphens, with no hyphen first, last or doubled. Unlike a plugin name, it has no periods.',
  spec: 'Agent Skills, name field',
  bad: { 'skills/Weekly_Report/SKILL.md': skillText(`name: Weekly_Report\n${DESCRIPTION}`) },
  good: { 'skills/weekly-report/SKILL.md': skillText(`name: weekly-report\n${DESCRIPTION}`) },
  check(subject, report) {
    const field = nameField(subject);
    const faults = field ? nameFaults(field.value.text, 'skill') : [];
    if (!field || faults.length === 0) return;
    const { text } = field.value;
    const folderName = isLegalName(subject.place.name, 'skill') ? subject.place.name : undefined;
    const names = [...new Set([folderName, nearestName(text, 'skill')])].filter(
      (name) => name !== undefined,
    );
    report(
      valueSpot(field),
      `${quote(text)} ${listed(faults)}, so ${subject.cost}. ${names[0] ? `Use "${names[0]}".` : NAME_GRAMMAR.skill}`,
      {
        kind:
          [...text].length > 64
            ? 'long'
            : /^[A-Za-z0-9][\w. -]*$/.test(text)
              ? 'spelling'
              : 'other',
        fixes: names.map((name) => renameSkill(subject, field, name)),
      },
    );
  },
};

export const skillNameMismatch: Rule<SkillSubject> = {
  id: 'skill-name-mismatch',
  severity: 'error',
  summary: "A skill's name differs from its folder's.",
  explanation:
    'The two must be the same. Clients that load such a skill anyway disagree on which name it has.',
  spec: 'Agent Skills, name field',
  bad: skill(`name: summary\n${DESCRIPTION}`),
  good: skill(),
  check(subject, report) {
    const field = nameField(subject);
    const { name: folderName } = subject.place;
    if (
      !field ||
      folderName === '' ||
      !isLegalName(field.value.text, 'skill') ||
      normalSkillName(field.value.text) === normalSkillName(folderName)
    )
      return;
    report(
      valueSpot(field),
      `${quote(field.value.text)} differs from the folder's name, ${quote(folderName)}, so ${subject.cost}. Change one to match the other.`,
      {
        fixes: [
          isLegalName(folderName, 'skill') && renameSkill(subject, field, folderName),
          renameSkill(subject, field, field.value.text.trim()),
        ],
      },
    );
  },
};

export const skillNameNonAscii: Rule<SkillSubject> = {
  id: 'skill-name-non-ascii',
  severity: 'warning',
  summary: "A skill's name has letters beyond a to z.",
  explanation:
    'The reference validator allows any lower-case letter, but Copilot CLI and others skip the skill.',
  spec: 'Agent Skills, name field',
  bad: { 'skills/résumé/SKILL.md': skillText(`name: résumé\n${DESCRIPTION}`) },
  good: { 'skills/resume/SKILL.md': skillText(`name: resume\n${DESCRIPTION}`) },
  check(subject, report) {
    const field = nameField(subject);
    if (!field || isAscii(field.value.text)) return;
    const nearest = nearestName(field.value.text, 'skill');
    report(
      valueSpot(field),
      `${quote(field.value.text)} has letters beyond a to z, so some clients skip this skill. ${nearest ? `Use "${nearest}".` : NAME_GRAMMAR.skill}`,
      {
        fixes: [nearest !== undefined && renameSkill(subject, field, nearest)],
      },
    );
  },
};
