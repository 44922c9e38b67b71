// After any safe fix, every value and comment outside the finding is unchanged, as other parsers read the file.
import fc from 'fast-check';
import { parse as parseJson, type ParseError, visit } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { Lexer, parseDocument } from 'yaml';
import { applyEdits, changesOf } from '../../server/src/core/edits/change';
import { schemaUrl } from '../../server/src/core/spec/agent-plugins';
import { check, plugin, SKILL, write } from '../support/plugin';
import { seeded } from '../support/seeded';

const RUNS = seeded(11, 150);
const oneOf = (...choices) => fc.constantFrom(...choices);
const lineEnds = oneOf('\n', '\r\n');

/** The file's text after each safe fix, with its finding. */
function safelyFixed(root, file, text) {
  write(root, { [file]: text });
  const { findings, rules } = check(root);
  expect(rules).not.toContain('rule-crashed');
  return findings.flatMap((finding) =>
    finding.fixes
      .filter(({ safety }) => safety === 'safe')
      .flatMap(changesOf)
      .filter((change) => change.kind === 'edit')
      .map(({ edits }) => ({ finding, after: applyEdits(text, edits) })),
  );
}

const without = (values, name) => ({ ...values, [name]: undefined });

const YAML_VALUES = [
  ...[
    '',
    '""',
    'null',
    '~',
    'true',
    '1.10',
    '0x1F',
    '12345678901234567890',
    '2024-01-02',
    'report',
  ],
  ...['!!str 3', '!!int 3', '&v 1.10', '*v', '[a b, c]', '[week]', '[*v]', '{a: 1}', '"a # b"'],
  ...['|\n  one\n  # two\n  \u00a0three', '|+\n one\n', '>-\n  one\n\n  two', '\n  - a\n  - b'],
  ...['\n  a: 1.10\n  b: true', '&v\n  a: 1', '\n  a: &v 2\n  b: *v', '\n  a: x\n  a: x'],
];
const YAML_FIELDS = [
  'name',
  'description',
  'license',
  'compatibility',
  'metadata',
  'argument-hint',
];
const yamlEntry = fc.record({
  name: oneOf(...YAML_FIELDS),
  value: oneOf(...YAML_VALUES),
  comment: oneOf('', '', ' # beside', '\t# beside'),
  below: oneOf('', '', '\n# below', '\n  # below', '\n'),
});
/** Entries that are not YAML, each with what it means. */
const BROKEN_ENTRIES = [
  ['when_to_use: Use when: asked', 'when_to_use: "Use when: asked"'],
  ['when_to_use: "@me" or: you', 'when_to_use: ""'],
  ['hooks:\n\ta: b # beside', 'hooks:\n  a: b # beside'],
  ['model:\u00a0big', 'model: big'],
];

function yamlLines({ name, value, comment, below }) {
  const [first, ...rest] = value.split('\n');
  return [`${name}: ${first}${comment}`, ...rest].join('\n') + below;
}

function readYaml(text) {
  const [, block, body] = /^---\r?\n([^]*?\n)---([^]*)$/.exec(text) ?? [];
  const document = parseDocument(block, { uniqueKeys: false, intAsBigInt: true });
  if (document.errors.length > 0) return undefined;
  const comments = [...new Lexer().lex(block)].filter((token) => token.startsWith('#'));
  try {
    return { values: document.toJS(), comments: comments.map((each) => each.trim()), body };
  } catch {
    // An alias without its anchor.
    return undefined;
  }
}

/** The keys that lead to the one value that a finding is about. */
function yamlPath({ rule, message, range }, text) {
  if (rule === 'skill-field-missing') return ['name'];
  if (rule === 'frontmatter-repeated-key' || rule === 'frontmatter-syntax') return [];
  const lines = text.split('\n').slice(0, range.start.line + 1);
  const [top] = lines.findLast((line) => /^\w/.test(line)).split(':');
  return top === 'metadata' ? [top, /"(.*?)"/.exec(message)?.[1]] : [top];
}

function outside(values, [name, inner]) {
  if (name === undefined) return values;
  if (inner === undefined) return without(values, name);
  return { ...values, [name]: without(values[name], inner) };
}

test('a safe fix of SKILL.md changes nothing else', () => {
  const root = plugin();
  const seen = new Set();
  const entries = fc.array(yamlEntry, { minLength: 1, maxLength: 4 });
  const broken = fc.option(oneOf(...BROKEN_ENTRIES), { freq: 2 });
  fc.assert(
    fc.property(entries, fc.boolean(), broken, lineEnds, (fields, repeats, fault, eol) => {
      const lines = [...fields, ...(repeats ? fields.slice(0, 1) : [])].map(yamlLines);
      const file = (last) =>
        ['---', ...lines, ...last, '---', 'Note: a: b', '', '---', '']
          .join('\n')
          .replaceAll('\n', eol);
      const [written, meant] = fault ?? [];
      const text = file(fault ? [written] : []);
      const before = readYaml(file(fault ? [meant] : []));
      fc.pre(before !== undefined);
      for (const { finding, after } of safelyFixed(root, SKILL, text)) {
        seen.add(finding.rule);
        const mended = fault ? after.replace(written.replaceAll('\n', eol), meant) : after;
        const now = readYaml(mended);
        const path = yamlPath(finding, text);
        expect(now, after).toBeDefined();
        expect({ ...now, values: outside(now.values, path) }, after).toEqual({
          ...before,
          values: outside(before.values, path),
        });
      }
    }),
    RUNS,
  );
  expect([...seen].sort()).toEqual([
    'argument-hint-list',
    'frontmatter-repeated-key',
    'frontmatter-syntax',
    'skill-field-missing',
    'skill-field-type',
  ]);
});

const JSON_VALUES = [
  ...['null', 'true', '1.10', '12345678901234567890', '[]', '[ /* in */ ]', '["a", 2,]', '"mit"'],
  ...['"Ann <a@example.com>"', '"a // b"', '"\\u00e9\\\\"', '{ "url": "https://example.com" }'],
  ...['{ "url": /* in */ "https://example.com" }', '{ "a": [] }'],
];
const jsonMember = fc.record({
  name: oneOf('version', 'author', 'license', 'repository', 'keywords', 'extensions'),
  gap: oneOf(' ', ' ', ' /* between */ '),
  value: oneOf(...JSON_VALUES),
  comma: oneOf(',', ',', ',', ' /* before */,', ''),
  comment: oneOf('', '', ' // beside', ' /* beside */'),
});

function readJson(text) {
  const errors: ParseError[] = [];
  const values = parseJson(text, errors, { allowTrailingComma: true });
  const comments = [];
  visit(text, {
    onComment: (offset, length) => comments.push(text.slice(offset, offset + length)),
  });
  return { values, comments, errors: errors.length };
}

test('a safe fix of plugin.json changes nothing else', () => {
  const root = plugin();
  const seen = new Set();
  const members = fc.array(jsonMember, { minLength: 1, maxLength: 4 });
  const layout = oneOf('\n  ', '\n\t', '\r\n    ');
  fc.assert(
    fc.property(members, fc.boolean(), layout, (fields, repeats, newLine) => {
      const all = [...fields, ...(repeats ? fields.slice(0, 1) : [])];
      const lines = all.map(
        ({ name, gap, value, comma, comment }) => `"${name}":${gap}${value}${comma}${comment}`,
      );
      const head = ['{', `"$schema": "${schemaUrl('plugin')}",`, '"name": "notes",'];
      const text = [...head, ...lines, '}'].join(newLine);
      const before = readJson(text);
      for (const { finding, after } of safelyFixed(root, 'plugin.json', text)) {
        seen.add(finding.rule);
        const now = readJson(after);
        const { line } = finding.range.start;
        const changesValue = !finding.rule.startsWith('json-');
        const name = changesValue ? all[line - head.length].name : '';
        expect(without(now.values, name), after).toEqual(without(before.values, name));
        expect(now.comments, after).toEqual(before.comments);
        expect(now.errors, after).toBeLessThanOrEqual(before.errors);
      }
    }),
    RUNS,
  );
  expect([...seen].sort()).toEqual([
    'field-type',
    'json-repeated-key',
    'json-syntax',
    'license-not-spdx',
  ]);
});
