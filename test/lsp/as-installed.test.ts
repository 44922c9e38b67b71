import path from 'node:path';
import { expect, test } from 'vitest';
import { git } from '../support/git';
import { editorOn } from '../support/lsp';
import { isAlive, plugin, read } from '../support/plugin';
import { shipped } from '../support/shipping';

async function editorWith(servers, options = {}) {
  const made = shipped(servers, options);
  const { root, temporary } = made;
  const editor = await editorOn(root, { host: true, env: { TMPDIR: temporary } });
  /** As the extension does: the working folder first, and then the copy. */
  async function connectAsInstalled(change = {}) {
    const starts = [];
    for (const id of Object.keys(servers)) {
      await editor.connect(id);
      const env = { API_KEY: 'a81f0c2d77e94b1c' };
      const grant = { dataDir: 'unused', timeoutMs: 20_000, env, headers: {}, network: {} };
      starts.push({ id, key: (await editor.server(id)).entry.key, grant, ...change });
    }
    return editor.ask('pluglens/connectAsInstalled', { root, starts });
  }
  return { ...made, editor, connectAsInstalled };
}

const SOUND = { sound: ['main.mjs'] };

test('a sound plugin runs from a copy with fresh data and its secrets, and nothing differs', async () => {
  const { root, temporary, editor, starts, connectAsInstalled } = await editorWith(SOUND);
  const { text } = await connectAsInstalled();
  expect(text).toMatch(/^As installed: nothing differs/);
  const [working, installed] = starts();
  expect([working.root, isAlive(working.pid)]).toEqual([root, false]);
  expect(installed.root).toContain(temporary);
  expect(installed.data).toContain(temporary);
  expect(installed.key).toBe('a81f0c2d77e94b1c');
  expect(await editor.server('sound')).toMatchObject({
    isInstalled: true,
    changed: false,
    live: { status: 'connected' },
  });
});

test.each([false, true])(
  'the report has each difference and its place (native: %s)',
  async (isNative) => {
    const untracked = {
      'helper.mjs': '',
      'late.mjs': "import './main.mjs';",
      'tools/export': '',
      'skills/draft/SKILL.md':
        '---\nname: draft\ndescription: Drafts a note when asked.\n---\nDraft.\n',
    };
    const servers = { ...SOUND, needy: ['needy.mjs'], late: ['late.mjs'] };
    const { root, editor, connectAsInstalled } = await editorWith(servers, { untracked, isNative });
    const { text, places } = await connectAsInstalled();
    expect(text).toMatch(
      /needy fails as installed, but connects in the working folder\n.*'\$\{PLUGIN_ROOT\}.helper\.mjs/,
    );
    expect(text).toMatch(/sound offers something else as installed\n +tool gone: export\n/);
    expect(text).toContain('skills/draft/SKILL.md:2  The skill draft is missing');
    expect(text).toMatch(/only "check --as-installed" has.*late\.mjs/s);
    for (const place of places) expect(text).toContain(place.text);
    const file = isNative ? '.mcp.json' : 'mcp.json';
    const needy = places.find((place) => text.includes(`${place.text}  needy`));
    expect(needy.path).toBe(path.join(root, file));
    expect(read(root, file).split('\n')[needy.line - 1]).toContain('"needy"');
    await editor.settle();
    const squiggle = editor.squiggles.get(file).find(({ code }) => code === 'server-failed');
    expect(squiggle.message).toMatch(/^As installed: .*\$\{PLUGIN_ROOT\}/);
    expect(squiggle.message).not.toContain('pluglens-');
    expect(squiggle.message.match(/Cannot find module/g)).toHaveLength(1);
  },
);

test('a server that fails in both is not passed off as the same', async () => {
  const { connectAsInstalled } = await editorWith({ needy: ['needy.mjs'] });
  const { text } = await connectAsInstalled();
  expect(text).toContain('1 server could not be compared');
  expect(text).toContain('needy fails in both');
  expect(text.match(/Cannot find module/g)).toHaveLength(1);
  expect(text).toMatch(/\n {4}mcp\.json:\d+: .*helper\.mjs.* \(import-file-missing\)\n/);
});

test.each([false, true])(
  'a server that fails for users keeps its clients from counting in full (native: %s)',
  async (isNative) => {
    const { root, editor } = await editorWith({ ...SOUND, needy: ['needy.mjs'] }, { isNative });
    const { clients } = await editor.ask('pluglens/plugin', { root });
    expect(clients.filter(({ state }) => state === 'whole')).toEqual([]);
    expect(clients.find(({ name }) => name === 'Copilot CLI')).toMatchObject({
      state: 'partial',
      summary: 'loads 1 skill and 2 servers; 1 server may not start',
      losses: [{ name: 'needy', brief: expect.stringContaining('helper.mjs') }],
    });
  },
);

test('so does a hook that fails for users', async () => {
  const hooks = [{ type: 'command', command: 'node "${CLAUDE_PLUGIN_ROOT}/needy.mjs"' }];
  const files = { 'hooks/hooks.json': JSON.stringify({ hooks: { SessionStart: [{ hooks }] } }) };
  const { root, editor } = await editorWith(SOUND, { files, isNative: true });
  const { clients } = await editor.ask('pluglens/plugin', { root });
  expect(clients.find(({ name }) => name === 'Claude Code')).toMatchObject({
    state: 'partial',
    summary: expect.stringContaining('; 1 hook may not start'),
  });
});

test('a warning that is turned off casts no doubt on a server', async () => {
  const files = { 'pluglens.json': '{ "rules": { "import-file-missing": "off" } }' };
  const { root, editor } = await editorWith({ needy: ['needy.mjs'] }, { files });
  const { clients } = await editor.ask('pluglens/plugin', { root });
  expect(clients.find(({ name }) => name === 'Codex').state).toBe('whole');
});

test('Turn off is never the first quick fix', async () => {
  const { root, editor } = await editorWith({ needy: ['needy.mjs'] });
  const marked = read(root, 'mcp.json').replace('needy.mjs', '¦needy.mjs');
  const actions = await editor.at('codeAction', 'mcp.json', marked);
  expect(actions.map(({ title }) => title)).toEqual([
    'Explain import-file-missing',
    'Turn off import-file-missing in pluglens.json',
  ]);
});

test('without mcp.json or the manifest in git, no server starts as installed', async () => {
  const { root, connectAsInstalled, starts } = await editorWith(SOUND);
  git(root, 'rm', '-q', '--cached', 'mcp.json');
  expect((await connectAsInstalled()).text).toContain('The server sound is missing');
  git(root, 'rm', '-q', '--cached', 'plugin.json');
  await expect(connectAsInstalled()).rejects.toThrow('is not in git, so users get no plugin');
  expect(starts().map((start) => start.root)).toEqual([root, root]);
});

test('an entry other than the one agreed to is not started', async () => {
  const { starts, copies, connectAsInstalled } = await editorWith(SOUND);
  const { text } = await connectAsInstalled({ key: 'another' });
  expect(text).toContain('sound was not started');
  expect([starts().length, copies()]).toEqual([1, []]);
});

test.each(['Stop', 'Restart', 'a kill of the language server'])(
  'no copy or process outlives %s',
  async (how) => {
    const { editor, starts, copies, connectAsInstalled } = await editorWith(SOUND);
    await connectAsInstalled();
    await connectAsInstalled();
    const { pid } = starts().at(-1);
    expect([isAlive(pid), copies().length]).toEqual([true, 1]);
    if (how === 'Stop') await editor.ask('pluglens/stop');
    else if (how === 'Restart') await editor.connect('sound');
    else editor.child.kill('SIGKILL');
    await expect.poll(() => [isAlive(pid), copies()], { timeout: 10_000 }).toEqual([false, []]);
  },
);

test('a stop while the copy is made starts nothing', async () => {
  const { root, editor, starts, copies } = await editorWith(SOUND);
  const { key } = (await editor.server('sound')).entry;
  const grant = { dataDir: 'unused', timeoutMs: 20_000, env: {}, headers: {}, network: {} };
  const report = editor.ask('pluglens/connectAsInstalled', {
    root,
    starts: [{ id: 'sound', key, grant }],
  });
  await editor.settle();
  await editor.ask('pluglens/stop', { root });
  await report;
  expect([starts(), copies()]).toEqual([[], []]);
});

test('it is refused outside a repository, and in Restricted Mode', async () => {
  const root = plugin();
  const editor = await editorOn(root, { host: true });
  await expect(editor.ask('pluglens/requireRepository', { root })).rejects.toThrow(
    'is not in a git repository',
  );
  git(root, 'init', '-q');
  await expect(editor.ask('pluglens/requireRepository', { root })).rejects.toThrow('Run git add');
  const restricted = await editorOn(root, { host: true, isRestricted: true });
  for (const method of ['pluglens/connectAsInstalled', 'pluglens/prepareTrial']) {
    const asked = restricted.ask(method, { root, starts: [], clients: ['codex'] });
    await expect(asked).rejects.toThrow('Restricted Mode');
  }
});
