import { editFix, type Fix, insert, replaceFix } from '../../../edits/change';
import { removeSpot } from '../../../edits/json-edits';
import { skill, skillText, skillWith } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/credentials';
import { valueSpot, yamlText } from '../../../syntax/frontmatter';
import type { YamlField, YamlValue } from '../../../syntax/yaml';
import { spansLines, textOf } from '../../../text/source';
import { firstCharacter, removeBomFix } from '../../common/byte-order-mark';
import type { SkillSubject } from '../skill-subject';
import { quoteFix } from '../yaml-fixes';
import { skillFieldMissing } from './fields';

function closeFix({ source, frontmatter: { block } }: SkillSubject): Fix | undefined {
  const fields = /^(?:(?:[\w-]+:|[ \t]+\S)[^\r\n]*(?:\r\n?|\n))+(?=[\r\n#]|$)/.exec(
    textOf(block),
  )?.[0];
  return fields === undefined
    ? undefined
    : editFix('Close the frontmatter', 'unsafe', source, [
        insert(block.start + fields.length, `---${source.eol}`),
      ]);
}

export const frontmatterMissing: Rule<SkillSubject, 'absent' | 'unclosed' | 'late'> = {
  id: 'frontmatter-missing',
  severity: 'error',
  outranks: [skillFieldMissing],
  summary: 'SKILL.md does not start with a frontmatter block.',
  explanation: 'The very first line is ---, then come name and description, then another --- line.',
  spec: 'Agent Skills, SKILL.md format',
  bad: { 'skills/report/SKILL.md': `\n${skillText()}` },
  good: skill(),
  check(subject, report) {
    const {
      source,
      frontmatter: { state, opening },
      place,
      cost,
    } = subject;
    if (state === 'absent') {
      const template = [
        '---',
        `name: ${yamlText(place.name)}`,
        'description: ',
        '---',
        '',
        '',
      ].join(source.eol);
      report(
        opening,
        `The file has no frontmatter, so ${cost}. Start it with a name and a description between two --- lines.`,
        {
          kind: state,
          // Only the author can write the description that this leaves empty.
          fixes: [editFix('Add frontmatter', 'manual', source, [insert(0, template)])],
        },
      );
    }
    if (state === 'unclosed')
      report(opening, `The frontmatter is never closed, so ${cost}. End it with a --- line.`, {
        kind: state,
        fixes: [closeFix(subject)],
      });
    if (state === 'late') {
      report(
        opening,
        `The frontmatter does not start on the first line, so ${cost}. Remove the blank space before it.`,
        {
          kind: state,
          fixes: [replaceFix('Remove the blank space', 'safe', source.spot(0, opening.start), '')],
        },
      );
    }
  },
};

/** What looks like spaces in an editor, and is none to YAML. */
const BLANKS = [
  { pattern: /^\t+/gm, spaces: '  ', fault: 'YAML allows no tabs for indentation' },
  {
    pattern: /(?<=^ {0,20}(?:[\w-]{1,99}:)?)\u00a0+/gm,
    spaces: ' ',
    fault: 'This line has a no-break space where YAML needs a space',
  },
];

export const frontmatterSyntax: Rule<SkillSubject, 'colon' | 'brackets' | 'punctuation' | 'other'> =
  {
    id: 'frontmatter-syntax',
    severity: 'error',
    outranks: [skillFieldMissing],
    summary: 'The frontmatter is not valid YAML.',
    explanation:
      'The usual cause is a colon and a space inside a description, which YAML reads as the start of a nested key. Quotes make any text safe.',
    spec: 'Agent Skills, Frontmatter',
    bad: skill('name: report\ndescription: Use when: asked for a weekly report.'),
    good: skill('name: report\ndescription: "Use when: asked for a weekly report."'),
    check({ source, frontmatter, cost }, report) {
      for (const error of frontmatter.errors) {
        const { unquoted } = error;
        if (unquoted) {
          const { text } = unquoted.value;
          const colon = /:(\s|$)/.test(text) && /^[\p{L}\p{N}]/u.test(text);
          report(
            valueSpot(unquoted),
            `YAML reads ${colon ? 'the colon in this text' : 'the punctuation in this text'} as syntax, so ${cost}. Put the value in quotes.`,
            {
              kind: colon ? 'colon' : /^\[.*\]$/.test(text) ? 'brackets' : 'punctuation',
              fixes: [quoteFix(unquoted.value, text, /^["']| #/.test(text) ? 'unsafe' : 'safe')],
            },
          );
          continue;
        }
        const line = source.lineAt(error.start);
        const blank = BLANKS.find(({ pattern }) => textOf(line).match(pattern));
        const { block } = frontmatter;
        const edits =
          blank &&
          [...textOf(block).matchAll(blank.pattern)].map(({ index, 0: run }) => ({
            start: block.start + index,
            end: block.start + index + run.length,
            text: blank.spaces.repeat(run.length),
          }));
        report(
          line,
          `${blank?.fault ?? `The frontmatter is not valid YAML (${error.message})`}, so ${cost}. ${blank ? 'Use ordinary spaces.' : 'Correct this line.'}`,
          {
            kind: 'other',
            fixes: [edits && editFix('Use ordinary spaces', 'safe', source, edits)],
          },
        );
      }
    },
  };

/** Every mapping in the frontmatter. An alias shares its anchor's, which counts once. */
function mappings(fields: YamlField[], found = new Set<YamlField[]>()): Set<YamlField[]> {
  const visit = (value: YamlValue): void => {
    if (value.fields && !found.has(value.fields)) mappings(value.fields, found);
    value.items?.forEach(visit);
  };
  found.add(fields);
  for (const { value } of fields) visit(value);
  return found;
}

export const frontmatterRepeatedKey: Rule<SkillSubject, 'read' | 'other'> = {
  id: 'frontmatter-repeated-key',
  severity: 'error',
  outranks: [skillFieldMissing],
  summary: 'The frontmatter has the same key twice.',
  explanation: 'YAML forbids it, and Codex and Copilot CLI skip the skill.',
  spec: 'Agent Skills, Frontmatter',
  bad: skillWith('license: MIT\nlicense: MIT'),
  good: skillWith('license: MIT'),
  check({ source, frontmatter, cost }, report) {
    for (const fields of mappings(frontmatter.fields)) {
      const seen = new Map<string, YamlField>();
      for (const field of fields) {
        const first = seen.get(field.name);
        seen.set(field.name, first ?? field);
        if (!first) continue;
        const startsLine =
          source.text.slice(source.lineAt(field.key.start).start, field.key.start).trim() === '';
        const safety = textOf(first.value) === textOf(field.value) ? 'safe' : 'manual';
        report(
          field.key,
          `${quote(field.name)} is given twice, which YAML forbids, so ${cost}. Keep one of them.`,
          {
            kind:
              fields === frontmatter.fields &&
              ['name', 'description', 'metadata'].includes(field.name)
                ? 'read'
                : 'other',
            fixes: [
              startsLine &&
                editFix('Remove this one', safety, source, [
                  removeSpot(source.spot(field.key.start, field.value.end)),
                ]),
            ],
          },
        );
      }
    }
  },
};

export const yamlValueCut: Rule<SkillSubject> = {
  id: 'yaml-value-cut',
  severity: 'warning',
  summary: 'A # cuts a value short.',
  explanation: 'In YAML a space and a # start a comment, so clients see only the text before it.',
  spec: 'Agent Skills, Frontmatter',
  bad: skill('name: report\ndescription: Use when asked to post a report to #finance.'),
  good: skill('name: report\ndescription: "Use when asked to post a report to #finance."'),
  check({ source, frontmatter }, report) {
    for (const { name, value } of frontmatter.fields) {
      if (!value.plain || value.type !== 'string' || name === 'name') continue;
      const rest = source.text.slice(value.end, source.lineAt(value.end).end).trimEnd();
      // "# note" after a finished value is a comment on purpose; "#12", or "# of" in mid-sentence, is text.
      if (
        !/^ +#[^\s#]/.test(rest) &&
        !(name === 'description' && rest.startsWith(' # ') && !/[.!?)]$/.test(value.text))
      )
        continue;
      const whole = source.spot(value.start, value.end + rest.length);
      report(
        spansLines(whole) ? source.spot(value.end, whole.end) : whole,
        `YAML takes ${quote(rest.trim())} for a comment, so clients see "${name}" without it. Put the value in quotes.`,
        {
          fixes: [quoteFix(whole, value.text + rest, 'unsafe')],
        },
      );
    }
  },
};

export const skillByteOrderMark: Rule<SkillSubject> = {
  id: 'skill-byte-order-mark',
  severity: 'warning',
  summary: 'SKILL.md starts with a byte order mark.',
  explanation:
    'The three invisible bytes come before the opening ---. Some clients read past them; Codex skips the skill.',
  spec: 'Agent Skills, SKILL.md format',
  bad: { 'skills/report/SKILL.md': `\uFEFF${skillText()}` },
  good: skill(),
  check({ source }, report) {
    if (!source.bom) return;
    report(
      firstCharacter(source),
      'The file starts with an invisible byte order mark, so some clients skip this skill. Save it as UTF-8 without one.',
      { fixes: [removeBomFix(source)] },
    );
  },
};
