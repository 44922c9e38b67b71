import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { pluginFiles, repository } from '../support/git';
import { folder, json, mcp, read, run, write } from '../support/plugin';
import { SERVER } from '../support/trapped-plugin';

const FILE = 'pluglens.snapshot.json';

/** Its server leaves the token that it got in its data folder. */
const RECORDING = `import fs from 'node:fs';
fs.writeFileSync(process.env.PLUGIN_DATA + '/token', process.env.TOKEN ?? 'none');
${SERVER}`;

const serving = (at, name = 'api', script = RECORDING) =>
  pluginFiles(at, {
    ...mcp({
      mcpServers: { [name]: { type: 'stdio', command: 'node', args: ['${PLUGIN_ROOT}/main.mjs'] } },
    }),
    'main.mjs': script,
  });

test('it prints one document, without fixtures, nested plugins or what is ignored', () => {
  const root = repository({
    ...pluginFiles('plugins/a'),
    ...pluginFiles('plugins/a/template'),
    'plugins/b/.claude-plugin/plugin.json': json({ name: 'b' }),
    ...pluginFiles('plugins/wrong', { 'pluglens.json': '{' }),
    ...pluginFiles('test/fixtures/c'),
    ...pluginFiles('build/d'),
    ...pluginFiles('old/e'),
    '.gitignore': 'build/\n',
    'pluglens.json': json({ ignore: ['old'] }),
  });
  const { status, stdout, stderr } = run(root, ['snapshot', '--all', '--offline']);
  expect(JSON.parse(stdout).plugins).toMatchObject([
    { root: 'plugins/a', snapshot: { skills: [{ name: 'report' }] } },
    { root: 'plugins/b', snapshot: { skills: [] } },
    { root: 'plugins/wrong', snapshot: null, error: expect.stringContaining('pluglens.json') },
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('Left out test/fixtures/c')]);
});

test('files count from each root, and a failure stops no other plugin', () => {
  const root = repository({ ...serving('a', 'api', 'process.exit(1)'), ...serving('b') });
  write(root, pluginFiles('not-added'));
  const all = (...args) => run(root, ['snapshot', '--all', '--as-installed', ...args]);
  expect(all('--out', FILE)).toMatchObject({ status: 1, stdout: '' });
  expect(JSON.parse(read(root, `b/${FILE}`)).tools).toHaveLength(1);
  expect(all('--offline', '--check', FILE)).toMatchObject({
    status: 2,
    stdout: `b/${FILE} is up to date.\n`,
    stderr: expect.stringContaining(`a/${FILE} does not exist`),
  });
  expect(all('--offline', '--out', `../${FILE}`).stderr).toContain("each plugin's root");

  fs.rmSync(path.join(root, 'a'), { recursive: true });
  fs.rmSync(path.join(root, 'b/mcp.json'));
  expect(all('--offline', '--check', FILE)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`b/${FILE} differs`),
  });
});

test('a value goes to one plugin, and each has its own data', () => {
  const root = folder({ ...serving('a'), ...serving('b'), ...serving('c', 'other') });
  const data = folder();
  const all = (...args) =>
    run(root, ['snapshot', '--all', '--data-dir', data, ...args], { TOKEN: 'horse' });
  expect(all('--env', 'api:TOKEN')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a or b'),
  });
  expect(fs.readdirSync(data)).toEqual([]);
  expect(all('--env', 'b:api:TOKEN', '--env', 'other:TOKEN').status).toBe(0);
  const tokens = ['a', 'b', 'c'].map((name) => read(data, `${name}/token`));
  expect(tokens).toEqual(['none', 'horse', 'horse']);

  write(root, { 'b/mcp.json': '{' });
  expect(all('--env', 'api:TOKEN').stderr).toContain('a or b');
});
