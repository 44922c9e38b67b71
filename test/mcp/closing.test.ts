import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { editorOn } from '../support/lsp';
import { isAlive, plugin, read, run, server, start } from '../support/plugin';
import { node, scripted, startedIn } from '../support/server-entries';
import { isWindows, needs } from '../support/system';

const PATIENT = { timeout: 10_000 };

test('a server saves at the end of its input, before any signal', () => {
  const root = plugin(server(node('literal.mjs')));
  expect(run(root, ['call', '.', 'notes', 'echo'])).toMatchObject({ status: 0, stderr: '' });
  expect(read(root, 'saved')).toBe('end of input');
});

test('a server behind a launcher saves on SIGTERM, which ends the launcher at once', () => {
  needs('signals');
  const { args } = node('literal.mjs', 'on-signal');
  const launcher = { program: '#!/bin/sh\nnode "$@"\nexit\n' };
  const root = plugin({
    ...server({ type: 'stdio', command: './launch', args }),
    launch: launcher,
  });
  expect(run(root, ['snapshot'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(
      'notes: The server was still running 2 s after the end of its input, and was sent SIGTERM.',
    ),
  });
  expect(read(root, 'saved')).toBe('SIGTERM');
});

test.each([
  ['SIGINT', 130],
  ['SIGHUP', 129],
  ['SIGQUIT', 131],
] as const)(
  '%s to the command lets its server save, and blames it for nothing',
  async (signal, status) => {
    needs('signals');
    const root = plugin(server(node('literal.mjs')));
    const { child, done } = start(root, ['call', '.', 'notes', 'hang']);
    await expect.poll(() => fs.existsSync(path.join(root, 'called')), PATIENT).toBe(true);
    child.kill(signal);
    expect(await done).toEqual({ status, stdout: '', stderr: '' });
    expect(read(root, 'saved')).toBe('end of input');
    expect(startedIn(root).filter(isAlive)).toEqual([]);
  },
);

test('a second signal ends a stubborn server and its child at once', async () => {
  needs('signals');
  const root = plugin(server(scripted('stubborn-hang')));
  const { child, done } = start(root, ['snapshot']);
  await expect.poll(() => startedIn(root), PATIENT).toHaveLength(2);
  child.kill('SIGINT');
  child.kill('SIGQUIT');
  expect([130, 131]).toContain((await done).status);
  await expect.poll(() => startedIn(root).filter(isAlive)).toEqual([]);
});

test('a server saves when the editor goes away, but Windows ends it with its killed parent', async () => {
  const root = plugin(server(node('literal.mjs')));
  const editor = await editorOn(root, { host: true });
  await editor.connect('notes');
  editor.child.kill('SIGKILL');
  await expect.poll(() => startedIn(root).filter(isAlive), PATIENT).toEqual([]);
  if (isWindows) expect(fs.existsSync(path.join(root, 'saved'))).toBe(false);
  else expect(read(root, 'saved')).toBe('end of input');
});
