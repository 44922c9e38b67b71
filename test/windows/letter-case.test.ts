// Each test holds on any disk. Where the disk ignores letter case, paths are given in another.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { dataDirOf } from '../../server/src/cli/live';
import { onePlugin } from '../../server/src/cli/plugins';
import { withoutSettings } from '../../server/src/core/config/project';
import { fixAll } from '../../server/src/core/operations/fix-all';
import { nameProblem } from '../../server/src/core/text/new-names';
import { applyChanges, stepsOf } from '../../server/src/workspace/apply';
import { Disk } from '../../server/src/workspace/disk';
import { runSteps } from '../../server/src/workspace/steps';
import { editorOn } from '../support/lsp';
import { contents, plugin, ROOT, run, skill, SKILL, skillText } from '../support/plugin';

const LOWER = 'skills/report/skill.md';

/** Another spelling, if the disk takes one. */
function respelt(file) {
  const other = file.toUpperCase().replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
  return fs.existsSync(other) ? other : file;
}

test('a plugin is one plugin with one data folder, however it is spelt', () => {
  const root = plugin(skill());
  const { stdout } = run(respelt(root), ['check', '.', root, respelt(root)]);
  expect(stdout.match(/ loads /g)).toHaveLength(1);
  expect(dataDirOf(onePlugin(new Disk(), respelt(root)).root, {})).toBe(dataDirOf(root, {}));
});

test('a report leads to the plugin from any drive', () => {
  const root = plugin(skill('name: report'));
  const { stdout } = run(ROOT, ['check', root, '--format', 'json']);
  expect(path.resolve(ROOT, JSON.parse(stdout).plugins[0].root)).toBe(root);
});

test('a document in another letter case belongs to the plugin that is known', async () => {
  const root = plugin(skill());
  const editor = await editorOn(root);
  editor.type(respelt(path.join(root, SKILL)), skillText('name: report'));
  expect(Object.values(await editor.rules())).toEqual([['skill-field-missing']]);
  expect(await editor.settle()).toHaveLength(1);
});

test('an open document follows a rename of letter case', async () => {
  const root = plugin({ [LOWER]: skillText() });
  const editor = await editorOn(root);
  editor.type(LOWER);
  expect(await editor.rules()).toEqual({ [LOWER]: ['file-name-case'] });
  applyChanges(root, [{ kind: 'move', from: LOWER, to: SKILL }]);
  await editor.event(3, LOWER);
  await editor.event(1, SKILL);
  expect(await editor.rules()).toEqual({});
});

test('F2 changes letter case without renaming onto a name that is taken', async () => {
  const file = 'skills/Report/SKILL.md';
  const root = plugin({ [file]: skillText() });
  const editor = await editorOn(root);
  const text = skillText().replace('report', 'Re¦port');
  const { documentChanges } = await editor.at('rename', file, text, { newName: 'report' });
  for (const { oldUri, newUri } of documentChanges.filter(({ kind }) => kind === 'rename')) {
    expect(fs.existsSync(new URL(newUri))).toBe(false);
    fs.renameSync(new URL(oldUri), new URL(newUri));
  }
  expect(Object.keys(contents(root))).toEqual(['plugin.json', SKILL]);
});

test('--fix changes the letter case of files and folders', () => {
  const root = plugin({ 'Skills/Report/skill.md': skillText() });
  expect(run(root, ['check', '--fix', '--unsafe-fixes']).stdout).toMatch(/Fixed \d\. No findings/);
  expect(Object.keys(contents(root))).toEqual(['plugin.json', SKILL]);
});

test('a rename of letter case is undone when a later step fails', () => {
  const root = plugin({ [LOWER]: skillText() });
  const before = contents(root);
  const steps = stepsOf(root, [
    { kind: 'move', from: LOWER, to: SKILL },
    { kind: 'move', from: 'absent', to: 'elsewhere' },
  ]);
  expect(() => runSteps(steps)).toThrow('No part of this change was kept.');
  expect(contents(root)).toEqual(before);
});

test('a fix that has no effect is tried once', () => {
  const root = plugin({ [LOWER]: skillText() });
  const applied = [];
  fixAll({
    files: () => new Disk().filesOf(root),
    apply: (changes) => applied.push(changes),
    reporting: { project: withoutSettings(), root: '', clients: [] },
    unsafe: true,
  });
  expect(applied).toHaveLength(1);
});

test('a new name must be one that Windows can have', () => {
  for (const name of ['con', 'aux', 'com1'])
    expect(nameProblem(name, 'skill')).toContain('Windows');
  expect(nameProblem('nul.tools', 'plugin')).toContain('Windows');
  expect(nameProblem('console', 'skill')).toBeUndefined();
});
