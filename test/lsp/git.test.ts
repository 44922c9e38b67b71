import path from 'node:path';
import { expect, test } from 'vitest';
import { countingGit, git, pluginFiles, repository } from '../support/git';
import { editorOn } from '../support/lsp';
import { folder, read, SKILL, write } from '../support/plugin';

const IGNORED = { [SKILL]: ['ignored-by-git'] };
const forced = () => repository(pluginFiles('.', { '.gitignore': 'report\ndist\n' }), [SKILL]);

test('git runs again for a new file, and not for typing, saving or ignored output', async () => {
  const root = write(forced(), { 'dist/a': '' });
  const { env, runs } = countingGit();
  const editor = await editorOn(root, { env });
  await editor.settle();
  await editor.event(2, SKILL);
  await editor.settle();
  const before = runs();
  for (const file of [SKILL, 'plugin.json']) {
    editor.type(file);
    editor.type(file, `${read(root, file)}\n`);
    await editor.event(2, file);
    editor.close(file);
    await editor.settle();
  }
  write(root, { 'dist/b': '' });
  await editor.event(1, 'dist/b');
  expect([await editor.rules(), runs()]).toEqual([{}, before]);
  write(root, { 'notes.txt': '' });
  await editor.event(1, 'notes.txt');
  expect([await editor.rules(), runs()]).toEqual([{}, before + 1]);
});

test("findings follow a worktree's index and the exclude file", async () => {
  const main = forced();
  const root = path.join(folder(), 'tree');
  git(main, 'worktree', 'add', '-q', root);
  const editor = await editorOn(root);
  expect(await editor.rules()).toEqual({});
  git(root, 'rm', '--cached', SKILL);
  await editor.event(2, path.join(main, '.git/worktrees/tree/index'));
  expect(await editor.rules()).toEqual(IGNORED);
  write(root, { '.gitignore': '' });
  await editor.event(2, '.gitignore');
  expect(await editor.rules()).toEqual({});
  write(main, { '.git/info/exclude': 'SKILL.md\n' });
  await editor.event(2, path.join(main, '.git/info/exclude'));
  expect(await editor.rules()).toEqual(IGNORED);
});

test('an index above the workspace that is written before its watcher looks is read again', async () => {
  const top = repository(pluginFiles('notes', { '.gitignore': 'report\n' }), [`notes/${SKILL}`]);
  const root = path.join(top, 'notes');
  const editor = await editorOn(root, { watchesOutside: true });
  expect(await editor.rules()).toEqual({});
  git(root, 'rm', '--cached', SKILL);
  await expect.poll(() => editor.rules()).toEqual(IGNORED);
});

test('in Restricted Mode git does not run until trust is given', async () => {
  const { env, runs } = countingGit();
  const editor = await editorOn(forced(), { env, host: true, isRestricted: true });
  await editor.event(2, '.git/index');
  expect([await editor.rules(), runs()]).toEqual([IGNORED, 0]);
  await editor.connection.sendNotification('pluglens/trusted');
  expect(await editor.rules()).toEqual({});
});
