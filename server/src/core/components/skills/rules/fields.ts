import { editFix, type Fix, insert, replaceFix } from '../../../edits/change';
import { DESCRIPTION, skill, skillWith } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/credentials';
import { CLIENT_SKILL_FIELDS, SKILL_SCHEMA } from '../../../spec/agent-skills';
import { valueSpot, yamlText } from '../../../syntax/frontmatter';
import { fieldsOf } from '../../../syntax/schema';
import type { YamlField, YamlValue } from '../../../syntax/yaml';
import { isLegalName } from '../../../text/names';
import { own } from '../../../text/records';
import { spansLines, textOf } from '../../../text/source';
import { figure, nearMiss } from '../../../text/words';
import type { SkillSubject } from '../skill-subject';
import { isCollection, quoteFix, toTextFix } from '../yaml-fixes';

const STANDARD = fieldsOf(SKILL_SCHEMA);
const KNOWN = [...STANDARD, ...Object.keys(CLIENT_SKILL_FIELDS)];
const REQUIRED = ['name', 'description'] as const;
type RequiredField = (typeof REQUIRED)[number];
const TYPE_WORDS: Record<YamlValue['type'], string> = {
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
  null: 'nothing',
  list: 'a list',
  map: 'a mapping',
};

/** The known field that an unknown one is a slip of. The plurals and singulars of short client fields are words in their own right. */
function meantBy(name: string): string | undefined {
  const meant = KNOWN.includes(name) ? undefined : nearMiss(name, KNOWN);
  return meant !== undefined && (STANDARD.includes(meant) || meant.length > 9) ? meant : undefined;
}

const renameKey = ({ key }: YamlField, name: string): Fix =>
  replaceFix(`Rename to "${name}"`, 'unsafe', key, name);

export const skillFieldMissing: Rule<
  SkillSubject,
  RequiredField | `empty-${RequiredField}` | 'collection'
> = {
  id: 'skill-field-missing',
  severity: 'error',
  summary: 'A skill has no name or no description.',
  explanation:
    'Both are required, as text that is not empty. They are all that a model sees of a skill until it chooses it.',
  spec: 'Agent Skills, Frontmatter',
  bad: skill(DESCRIPTION),
  good: skill(),
  check({ source, frontmatter, fields, place, cost }, report) {
    if (
      frontmatter.state === 'absent' ||
      frontmatter.state === 'unclosed' ||
      frontmatter.errors.some(({ unquoted }) => !unquoted)
    )
      return;
    for (const name of REQUIRED) {
      const field = fields.get(name);
      if (field?.value.text.trim()) continue;
      const known =
        name === 'name' && isLegalName(place.name, 'skill') ? yamlText(place.name) : undefined;
      const remedy =
        name === 'name'
          ? "Give it the folder's name."
          : 'Say what the skill does and when to use it.';
      const misspelt = frontmatter.fields.find((each) => meantBy(each.name) === name);
      if (field && isCollection(field.value)) {
        report(
          valueSpot(field),
          `YAML reads "${name}" as ${TYPE_WORDS[field.value.type]}, not as text, so ${cost}. Put the value in quotes.`,
          {
            kind: 'collection',
            fixes: [
              /^[[{]/.test(textOf(field.value)) &&
                !spansLines(field.value) &&
                quoteFix(field.value, textOf(field.value), 'unsafe'),
            ],
          },
        );
      } else if (field) {
        report(field.key, `"${name}" is empty, so ${cost}. ${remedy}`, {
          kind: `empty-${name}`,
          fixes: [
            known !== undefined &&
              replaceFix(
                `Set the name to ${known}`,
                'safe',
                source.spot(field.key.start, field.value.end),
                `name: ${known}`,
              ),
          ],
        });
      } else if (misspelt) {
        report(misspelt.key, `"${name}" is missing, so ${cost}. Rename ${quote(misspelt.name)}.`, {
          kind: name,
          fixes: [renameKey(misspelt, name)],
        });
      } else {
        report(frontmatter.opening, `"${name}" is missing, so ${cost}. ${remedy}`, {
          kind: name,
          fixes: [
            known !== undefined &&
              editFix(`Add "name: ${known}"`, 'safe', source, [
                insert(frontmatter.block.start, `name: ${known}${source.eol}`),
              ]),
          ],
        });
      }
    }
  },
};

export const skillFieldTooLong: Rule<SkillSubject, 'description' | 'compatibility'> = {
  id: 'skill-field-too-long',
  severity: 'error',
  summary: "A skill's description or compatibility note is too long.",
  explanation:
    'A description has at most 1,024 characters and a compatibility note at most 500. Details belong in the body, which costs nothing until the skill is chosen.',
  spec: 'Agent Skills, Frontmatter',
  bad: skillWith(`compatibility: ${'Needs git. '.repeat(50).trim()}`),
  good: skillWith('compatibility: Needs git.'),
  check({ fields, cost }, report) {
    for (const name of ['description', 'compatibility'] as const) {
      const [field, most = Infinity] = [
        fields.get(name),
        SKILL_SCHEMA.properties?.[name]?.maxLength,
      ];
      const length = field && field.value.text.length > most ? [...field.value.text].length : 0;
      if (!field || length <= most) continue;
      report(
        valueSpot(field),
        `"${name}" has ${figure(length)} characters where ${figure(most)} is the most, so ${cost}. Move ${figure(length - most)} or more into the body.`,
        { kind: name },
      );
    }
  },
};

export const skillFieldType: Rule<SkillSubject, 'metadata'> = {
  id: 'skill-field-type',
  severity: 'warning',
  summary: 'YAML reads a field as something other than text.',
  explanation:
    'Every field is text, and metadata maps keys to text. Unquoted, 1.10 becomes the number 1.1 and [a, b] a list. Most clients load the skill anyway; strict ones skip it.',
  spec: 'Agent Skills, Frontmatter',
  bad: skillWith('metadata:\n  version: 1.10'),
  good: skillWith('metadata:\n  version: "1.10"'),
  check({ fields }, report) {
    const expectText = (field: YamlField): void => {
      const { name, value } = field;
      if (value.type === 'string') return;
      const remedy =
        value.type === 'map'
          ? 'Flatten it into keys with text values.'
          : value.items
            ? `Write it as one text${name === 'allowed-tools' ? ', with spaces between the tools' : ''}.`
            : value.text
              ? 'Put it in quotes.'
              : 'Give it a value or remove it.';
      report(
        valueSpot(field),
        `YAML reads ${quote(name)} as ${TYPE_WORDS[value.type]}, not as text, so clients may misread it or skip the skill. ${remedy}`,
        {
          fixes: [toTextFix(field)],
        },
      );
    };
    for (const field of fields.values()) {
      if (!STANDARD.includes(field.name)) continue;
      if (field.name !== 'metadata') expectText(field);
      else if (field.value.fields) for (const inner of field.value.fields) expectText(inner);
      else
        report(
          valueSpot(field),
          `"metadata" is ${TYPE_WORDS[field.value.type]}, not a mapping, so clients may ignore it or skip the skill. Write indented "key: value" lines below it.`,
          { kind: 'metadata' },
        );
    }
  },
};

export const argumentHintList: Rule<SkillSubject> = {
  id: 'argument-hint-list',
  severity: 'warning',
  summary: 'argument-hint parses as a list.',
  explanation:
    'Square brackets usually mark an optional argument, but YAML reads them as a list. Copilot CLI then skips the skill.',
  spec: 'Not in Agent Skills; read by some clients',
  bad: skillWith('argument-hint: [week]'),
  good: skillWith('argument-hint: "[week]"'),
  check({ fields }, report) {
    const field = fields.get('argument-hint');
    if (!field || !isCollection(field.value)) return;
    report(
      valueSpot(field),
      `YAML reads this hint as ${TYPE_WORDS[field.value.type]}, not as text, so some clients skip this skill. Put it in quotes.`,
      {
        fixes: [
          spansLines(field.key.source.spot(field.key.end, field.value.end))
            ? toTextFix(field)
            : quoteFix(field.value, textOf(field.value), 'safe'),
        ],
      },
    );
  },
};

export const skillFieldMisspelt: Rule<SkillSubject> = {
  id: 'skill-field-misspelt',
  severity: 'warning',
  summary: 'A frontmatter field is a near miss of a known one.',
  explanation:
    'Clients ignore fields that they do not know, so the setting silently has no effect.',
  spec: 'Agent Skills, Frontmatter',
  bad: skillWith('allowed_tools: Read'),
  good: skillWith('allowed-tools: Read'),
  check({ fields }, report) {
    for (const field of fields.values()) {
      const meant = meantBy(field.name);
      if (meant)
        report(
          field.key,
          `${quote(field.name)} is not a skill field, so clients ignore it. Did you mean "${meant}"?`,
          { fixes: [!fields.has(meant) && renameKey(field, meant)] },
        );
    }
  },
};

export const skillFieldNonstandard: Rule<SkillSubject> = {
  id: 'skill-field-nonstandard',
  severity: 'info',
  summary: 'A frontmatter field is not part of Agent Skills.',
  explanation:
    'The skill loads. Some such fields are read by particular clients and ignored by the rest; the reference validator refuses them all. Facts of your own belong under metadata.',
  spec: 'Agent Skills, Frontmatter',
  bad: skillWith('owner: finance'),
  good: skillWith('metadata:\n  owner: finance'),
  check({ fields }, report) {
    for (const { name, key } of fields.values()) {
      if (STANDARD.includes(name)) continue;
      const advice = own(CLIENT_SKILL_FIELDS, name)
        ? 'only some clients read it. Do not rely on it everywhere.'
        : 'clients ignore it. Put it under "metadata".';
      report(key, `${quote(name)} is not an Agent Skills field, so ${advice}`);
    }
  },
};
