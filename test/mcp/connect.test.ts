import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import schema from '../../schemas/snapshot.schema.json';
import { buildSnapshot } from '../../server/src/core/operations/snapshot/build';
import { overlay } from '../../server/src/mcp/launch';
import { everythingOn, freePort, modernEndpoint, serve } from '../support/http';
import { json, mcp, plugin, read, ROOT, run, server, skill, start, write } from '../support/plugin';
import { EVERYTHING, node, scripted, startedIn, tool } from '../support/server-entries';

const snapshotOf = (entry, ...args) => start(plugin(server(entry)), ['snapshot', ...args]).done;
const toolsIn = ({ stdout }) => JSON.parse(stdout).tools.map(({ name }) => name);

async function everything(transport, route) {
  const port = await freePort();
  await everythingOn(port, transport);
  return `http://127.0.0.1:${port}${route}`;
}

test('server-everything over stdio, in a snapshot that fits its schema and repeats', async () => {
  const [first, second] = [await snapshotOf(node(EVERYTHING)), await snapshotOf(node(EVERYTHING))];
  expect([first.status, first.stderr, second.stdout]).toEqual([0, '', first.stdout]);
  expect(toolsIn(first)).toContain('echo');
  expect(JSON.parse(first.stdout)).toMatchObject({
    prompts: expect.any(Array),
    resources: expect.any(Array),
  });
  expect(new Ajv().validate(schema, JSON.parse(first.stdout))).toBe(true);
});

test.each([
  ['streamableHttp', '/mcp', 'streamable-http', 'sse'],
  ['sse', '/sse', 'sse', 'streamable-http'],
])('server-everything over %s, and under the wrong type', async (transport, route, type, wrong) => {
  const url = await everything(transport, route);
  expect(toolsIn(await snapshotOf({ type, url }))).toContain('echo');
  expect((await snapshotOf({ type: wrong, url })).stderr).toContain(
    `The wrong transport is declared: this address speaks ${type}, not ${wrong}.`,
  );
});

test('a server that speaks only 2026-07-28, over stdio and HTTP', async () => {
  expect(toolsIn(await snapshotOf(node('modern.mjs')))).toEqual(['ask', 'grow']);
  expect(
    toolsIn(
      await snapshotOf({
        type: 'streamable-http',
        url: `${(await serve(modernEndpoint())).origin}/mcp`,
      }),
    ),
  ).toEqual(['greet']);
});

test('a new-era server that starts slower than the probe', async () => {
  expect(toolsIn(await snapshotOf(node('modern.mjs', '3200')))).toEqual(['ask', 'grow']);
});

test.each([
  ['plain', 1],
  ['deaf', 1],
  ['touchy', 2],
])('an old server that is %s about the probe starts %i time(s)', (mode, starts) => {
  const root = plugin(server(scripted(mode)));
  expect([toolsIn(run(root, ['snapshot'])), startedIn(root).length]).toEqual([['echo'], starts]);
});

test('a server is launched as the specification says', () => {
  const entry = {
    ...node('scripted.mjs', 'plain', '${PLUGIN_ROOT}/a b', '${HOME} $(id) ; "x"'),
    env: { CACHE: '${PLUGIN_DATA}/c' },
  };
  const root = plugin(server(entry));
  const data = path.join(root, '..', '${PLUGIN_ROOT}');
  const launched = (...args) =>
    JSON.parse(
      run(root, ['call', '.', 'notes', 'echo', '--data-dir', data, ...args], {
        ELECTRON_RUN_AS_NODE: '1',
        MINE: 'abc',
        HTTPS_PROXY: 'http://127.0.0.1:1',
      }).stdout,
    );
  const { args, cwd, env } = launched();
  expect([args, cwd]).toEqual([[`${root}/a b`, '${HOME} $(id) ; "x"'], root]);
  expect(env).toMatchObject({
    PLUGIN_ROOT: root,
    PLUGIN_DATA: data,
    CACHE: `${data}/c`,
    HTTPS_PROXY: 'http://127.0.0.1:1',
  });
  expect([env.ELECTRON_RUN_AS_NODE, env.MINE]).toEqual([undefined, undefined]);
  write(root, server({ ...entry, cwd: '${PLUGIN_DATA}' }));
  expect(launched('--env', 'notes:MINE')).toMatchObject({ cwd: data, env: { MINE: 'abc' } });
});

test('on Windows a variable replaces its twin in another case', () => {
  expect(
    overlay(
      [
        { Path: 'a', plugin_root: 'x' },
        { PATH: 'b', PLUGIN_ROOT: 'y' },
      ],
      'win32',
    ),
  ).toEqual({ PATH: 'b', PLUGIN_ROOT: 'y' });
});

test('check and an offline snapshot start nothing', () => {
  const root = plugin({ ...server(scripted('plain')), ...skill() });
  run(root, ['check', '--fix', '--unsafe-fixes']);
  expect(JSON.parse(run(root, ['snapshot', '--offline']).stdout)).toEqual({
    version: 1,
    plugin: { name: 'notes', spec: '1.0.0' },
    tools: [],
    mcpServers: [{ id: 'notes', type: 'stdio', status: 'not-connected' }],
    entries: { notes: { args: expect.any(String), command: expect.any(String) } },
    skills: [
      {
        name: 'report',
        description: 'Sums up invoices. Use when asked for a weekly report.',
        path: 'skills/report/SKILL.md',
        loaded: 'metadata',
      },
    ],
  });
  expect(startedIn(root)).toEqual([]);
});

test('a snapshot holds placeholders for paths, and no secret', () => {
  const { stdout } = run(
    plugin(server(scripted('paths'))),
    ['snapshot', '--env', 'notes:API_KEY'],
    { API_KEY: 'plain words' },
  );
  expect(JSON.parse(stdout).tools[0].description).toBe(
    'In ${PLUGIN_ROOT}/a and ${PLUGIN_DATA} as ********',
  );
});

test('a short root is replaced only where it stands as a path', () => {
  const live: any = {
    status: 'connected',
    prompts: [],
    resources: [],
    tools: [
      {
        usable: true,
        definition: tool('t', { description: '/app/a /apple https://example.com/app' }),
      },
    ],
  };
  const { tools } = buildSnapshot(
    undefined,
    { skills: [], servers: [{ name: 'a' }] } as any,
    () => live,
    [['/app', '${PLUGIN_ROOT}']],
  );
  expect(tools[0].description).toBe('${PLUGIN_ROOT}/a /apple https://example.com/app');
});

test('--check says in words what changed, and --offline only what needs no server', () => {
  const query = (more) =>
    tool('query_invoices', {
      inputSchema: { type: 'object', properties: { week: { type: 'string' } }, ...more },
    });
  const root = plugin({ ...server(scripted('plain', [query({}), tool('old')])), ...skill() });
  expect(run(root, ['snapshot', '--out', 's.json']).status).toBe(0);
  expect([
    run(root, ['snapshot', '--check', 's.json']).status,
    run(root, ['snapshot', '--offline', '--check', 's.json']).status,
  ]).toEqual([0, 0]);
  fs.rmSync(path.join(root, 'skills'), { recursive: true });
  write(root, server(scripted('plain', [query({ required: ['week'] }), tool('new')])));
  expect(run(root, ['snapshot', '--check', 's.json'])).toMatchObject({
    status: 1,
    stdout:
      's.json differs:\n  skill gone: report\n  server notes: env changed\n  tool gone: old\n  query_invoices: now requires week\n  new tool: new\n',
  });
  expect(run(root, ['snapshot', '--offline', '--check', 's.json']).stdout).toBe(
    's.json differs:\n  skill gone: report\n  server notes: env changed\n',
  );
  write(root, { 's.json': json({ version: 2 }) });
  expect(run(root, ['snapshot', '--check', 's.json'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('newer Pluglens'),
  });
});

test('when a server fails, the rest is printed and --out keeps its file', () => {
  const root = plugin({
    ...mcp({
      mcpServers: { good: scripted('plain'), bad: scripted('crash'), bare: scripted('empty') },
    }),
    's.json': 'kept',
  });
  const { status, stdout } = run(root, ['snapshot', '--out', 's.json']);
  expect([
    status,
    read(root, 's.json'),
    JSON.parse(stdout).mcpServers.map((each) => each.status),
  ]).toEqual([1, 'kept', ['failed', 'connected', 'connected']]);
});

test("the example's snapshot and fixture are current", () => {
  const root = path.join(ROOT, 'examples/invoice-ops');
  expect(run(root, ['check', '--strict']).status).toBe(0);
  expect(run(root, ['snapshot']).stdout).toBe(read(root, 'pluglens.snapshot.json'));
  expect(
    run(root, [
      'call',
      '.',
      'invoices',
      'query_invoices',
      '--args',
      '@fixtures/invoices.query_invoices.json',
    ]),
  ).toMatchObject({ status: 0, stdout: expect.stringContaining('"total": 1280') });
});
