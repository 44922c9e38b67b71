import { expect, test } from 'vitest';
import { LARGE_INPUTS } from '../../scripts/bench/large-inputs.mjs';
import { Draft } from '../../server/src/core/edits/draft';
import { parseLinks } from '../../server/src/core/syntax/markdown';
import { Source } from '../../server/src/core/text/source';
import { Disk } from '../../server/src/workspace/disk';
import { check, DESCRIPTION, folder, plugin, read, run, skillText } from '../support/plugin';

const large = (name, size) => folder(LARGE_INPUTS[name].files(size));

test.each(['move', 'migrate'])('%s: every link follows skills that move together', (name) => {
  const root = large(name, 50);
  expect(run(root, LARGE_INPUTS[name].command).status).toBe(0);
  expect(check(root).skills).toHaveLength(50);
  for (let index = 0; index < 50; index++) {
    const text = read(root, `skills/s${index}/SKILL.md`);
    expect(text).toContain(`name: s${index}\n`);
    expect(text).toContain(`(../s${(index + 1) % 50}/SKILL.md)`);
    expect(read(root, 'README.md')).toContain(`[s${index}](skills/s${index}/SKILL.md)`);
  }
});

test('of two skills that want one place, one moves and the other stays whole', () => {
  const text = (body) => `${skillText(`name: same\n${DESCRIPTION}`)}${body}`;
  const root = plugin({ 'skills/a/same/SKILL.md': text('A'), 'skills/b/same/SKILL.md': text('B') });
  run(root, ['check', '--fix', '--unsafe-fixes']);
  expect(read(root, 'skills/same/SKILL.md')).toBe(text('A'));
  expect(read(root, 'skills/b/same/SKILL.md')).toBe(text('B'));
});

test('a draft follows moves that build on each other', () => {
  const draft = new Draft(new Disk().filesOf(folder({ 'a/x': 'first', 'b/x': 'second' })));
  const before = draft.list('');
  draft.apply([
    { kind: 'move', from: 'a', to: 'new/a' },
    { kind: 'move', from: 'b', to: 'a' },
    { kind: 'move', from: 'new', to: 'newer' },
  ]);
  expect(draft.read('newer/a/x')).toMatchObject({ text: 'first' });
  expect(draft.read('a/x')).toMatchObject({ text: 'second' });
  expect(draft.list('')).toEqual(
    new Map([
      ['a', 'folder'],
      ['newer', 'folder'],
    ]),
  );
  expect(before).toEqual(
    new Map([
      ['a', 'folder'],
      ['b', 'folder'],
    ]),
  );
});

test.each([
  ['name', 100_000],
  ['header', 100_000],
  ['list', 100_000],
  ['title', 100_000],
  ['html', 150_000],
])('%s: the large input gets the findings of a small one', (name, size) => {
  const small = new Set(check(large(name, 2)).rules);
  const rules = new Set(check(large(name, size)).rules);
  expect(small.size).toBeGreaterThan(0);
  expect([...rules]).toEqual(expect.arrayContaining([...small]));
  expect(rules).not.toContain('rule-crashed');
});

// As deep as macOS lets a path be.
test('a skill 400 folders deep is found', () => {
  expect(check(large('deep', 400)).rules).toContain('skill-too-deep');
});

test.each([
  ['a list', '', '- [a](N)\n'],
  ['a nested list', '- a\n  - b\n', '    - [a](N)\n'],
  ['a quote', '', '> [a](N)\n'],
  ['paragraphs between code', '', '```\n\n[no](code)\n```\n\n[a](N)\n\n    [no](code)\n\n'],
  ['definitions', '', '[a]: N\n[^note]: no\n'],
])('every link of %s is found at its place in a long text', (_, head, item) => {
  const targets = Array.from({ length: 20_000 }, (_, index) => `${index}.md`);
  const text = head + targets.map((target) => item.replace('N', target)).join('');
  const links = parseLinks(new Source('a.md', text));
  expect(links.map(({ start, end }) => text.slice(start, end))).toEqual(targets);
});
