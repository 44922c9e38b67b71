// How a server's program starts and ends. Each test runs on every system, and expects that system's result.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, test } from 'vitest';
import { batchArguments } from '../../server/src/mcp/batch-line';
import { isAlive, plugin, read, ROOT, run, server } from '../support/plugin';
import { node } from '../support/server-entries';
import { isWindows, isWine } from '../support/system';

const PLACED = fs.readFileSync(path.join(ROOT, 'test/servers/placed.mjs'), 'utf8');
const CALL = ['call', '.', 'notes', 'args'];
const AWKWARD = [
  'a b',
  'q"x',
  '',
  'end\\',
  'a\\"b',
  '^x',
  '(!OS!)|<',
  'a&echo>ran',
  '"&echo>ran&"',
];
const PERCENTS = ['%OS%', '100%'];

const starting = (command, files = {}, args?) =>
  plugin({ ...server({ type: 'stdio', command, args }), ...files });

test.each([
  ['no-such-program', ['snapshot'], 'was not found on the PATH'],
  ['./missing', CALL, 'was not found in the plugin'],
])('%s fails with its cause', (command, args, cause) => {
  // Windows' cmd exits with 1 for an unknown command, as Node does in its place.
  expect(run(starting(command), args, { COMSPEC: process.execPath })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
});

test('a file of the plugin does not stand in for a bare name', () => {
  const root = starting('serve', { 'serve.cmd': '@echo>ran\r\n' });
  expect(run(root, ['snapshot']).stderr).toContain('was not found on the PATH');
});

test('a #! line starts a script everywhere but on Windows', () => {
  const root = starting('./server/main.mjs', { 'server/main.mjs': { program: PLACED } });
  const remedy =
    'Write "command": "node", and put "${PLUGIN_ROOT}/server/main.mjs" first in "args".';
  expect(run(root, ['snapshot'])).toMatchObject(
    isWindows ? { status: 1, stderr: expect.stringContaining(remedy) } : { status: 0 },
  );
});

test.each(['cmd', 'bat'])('./serve beside serve.%s gets its arguments as written', (ending) => {
  // Wine's cmd expands what %* has given once more, so no percent sign gets through it.
  const args = isWine ? AWKWARD : [...AWKWARD, ...PERCENTS];
  const files = {
    'main.mjs': PLACED,
    serve: { program: '#!/bin/sh\nexec node main.mjs "$@"\n' },
    [`serve.${ending}`]: '@node main.mjs %*\r\n',
  };
  const root = starting('./serve', files, args);
  expect(JSON.parse(run(root, CALL).stdout)).toEqual(args);
  expect(fs.readdirSync(root)).not.toContain('ran');
});

test("a batch file's arguments are quoted as cross-spawn quotes them", () => {
  const { batchArgument } = createRequire(import.meta.url)('cross-spawn/lib/util/escape');
  const words = [...AWKWARD, ...PERCENTS];
  const line = ['C:\\a b\\npx.cmd', ...words].map((word) => batchArgument(word)).join(' ');
  expect(batchArguments('C:\\a b\\npx.cmd', words).at(-1)).toBe(`"${line}"`);
  expect(() => batchArguments('npx.cmd', ['a\necho'])).toThrow('line break');
});

test('a snapshot has the same paths on every system', () => {
  const { tools, resources } = JSON.parse(
    run(plugin(server(node('placed.mjs'))), ['snapshot']).stdout,
  );
  expect(tools[0].description).toBe('Reads ${PLUGIN_ROOT}/data/a.csv.');
  expect(tools[0].inputSchema.properties.store).toMatchObject({
    default: '${PLUGIN_DATA}/db/main',
    pattern: '\\d+',
  });
  expect(resources[0].uri).toBe('file://${PLUGIN_ROOT}/data/a.csv');
});

test.each([
  ['stop', 0],
  ['crash', 1],
])('a child ends with a server that exits first, at a %s', async (CHILD, status) => {
  const root = plugin(server({ ...node('placed.mjs'), env: { CHILD } }));
  const listing = isWine ? ['--require', path.join(ROOT, 'test/servers/listing.cjs')] : [];
  expect(run(root, CALL, {}, listing)).toMatchObject({ status });
  const children = read(root, 'children')
    .trim()
    .split('\n')
    .map((line) => parseInt(line));
  await expect.poll(() => children.filter(isAlive)).toEqual([]);
});

test('a server that ignores the end of its input is ended', () => {
  const root = plugin(server(node('literal.mjs', 'on-signal')));
  expect(run(root, ['snapshot'])).toMatchObject({ status: 0 });
  expect(isAlive(Number(read(root, 'started')))).toBe(false);
});

test('a command that is left with nothing to wait for does not exit with 0', () => {
  const root = plugin({
    ...server({ type: 'stdio', command: 'no-such-program' }),
    'stall.cjs': 'Promise.all = () => new Promise(() => {});',
  });
  expect(run(root, ['snapshot'], {}, ['--require', './stall.cjs'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('stopped before it had a result'),
  });
});
