import { expect, test } from 'vitest';
import { editorOn } from '../support/lsp';
import { isAlive, plugin, read, ROOT, server } from '../support/plugin';
import { scripted, startedIn } from '../support/server-entries';
import { needs } from '../support/system';

async function editorWith(mode) {
  const root = plugin(server(scripted(mode)));
  const editor = await editorOn(root, { host: true });
  return { root, editor, log: () => editor.ask('pluglens/log', { root, id: 'notes' }) };
}

test('a log stays after a stop, and above the log of the next run', async () => {
  const { root, editor, log } = await editorWith('crash');
  expect(await log()).toBeNull();
  await editor.connect('notes', { env: { API_KEY: 'a81f0c2d77e94b1c' } });
  await editor.ask('pluglens/stop', { root });
  expect(await log()).toMatch(/The ledger is missing.*The server was stopped/s);
  expect(await log()).not.toContain('a81f0c2d77e94b1c');
  await editor.connect('notes');
  expect(await log()).toMatch(/ledger is missing.*started again.*ledger is missing/s);
});

test('the log has what a server said as it closed', async () => {
  const root = plugin({
    ...server({ type: 'stdio', command: 'node', args: ['${PLUGIN_ROOT}/main.mjs'] }),
    'main.mjs': read(ROOT, 'test/servers/bundled.mjs'),
    'tools.json': '[]',
  });
  const editor = await editorOn(root, { host: true });
  await editor.connect('notes');
  await editor.ask('pluglens/stop', { root });
  const log = await editor.ask('pluglens/log', { root, id: 'notes' });
  expect(log).toContain(`Goodbye:${startedIn(root)[0]}`);
});

test('a snapshot leaves out a running server that was not started for it', async () => {
  const { root, editor } = await editorWith('plain');
  await editor.connect('notes');
  const fresh = await editor.ask('pluglens/snapshot', { root, only: ['notes'] });
  expect(fresh.text).toContain('echo');
  const old = await editor.ask('pluglens/snapshot', { root, only: [] });
  expect(old.unconnected).toEqual(['notes']);
  expect(old.text).not.toContain('echo');
});

test('a stop during a restart starts no new process', async () => {
  const { root, editor } = await editorWith('stubborn');
  await editor.connect('notes');
  const before = startedIn(root);
  const restart = editor.connect('notes');
  await expect.poll(async () => (await editor.server('notes')).live).toBeUndefined();
  await editor.ask('pluglens/stop', { root });
  expect(await restart).toBeUndefined();
  expect(startedIn(root)).toEqual(before);
  await expect.poll(() => before.some(isAlive)).toBe(false);
});

test('the log says that a server had to be signalled', async () => {
  needs('signals');
  const { root, editor, log } = await editorWith('stubborn');
  await editor.connect('notes');
  await editor.ask('pluglens/stop', { root });
  expect(await log()).toContain('was sent SIGTERM. It was killed 1.5 s later.');
});
