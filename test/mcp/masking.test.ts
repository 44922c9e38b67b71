import { expect, test } from 'vitest';
import { editorOn } from '../support/lsp';
import { json, plugin, server, start } from '../support/plugin';
import { node, tool } from '../support/server-entries';

const ISSUED = `ghp_${'Zq7Lm2'.repeat(6)}`;
const PASS_KEY = ['--env', 'notes:API_KEY'];

const answering = (tools, more = {}) =>
  plugin({
    ...server({ ...node('answering.mjs'), args: [...node('answering.mjs').args, 'answers.json'] }),
    'answers.json': json({ 'tools/list': { tools }, ...more }),
  });
const taking = (properties, more = {}) => ({
  inputSchema: { type: 'object', properties, ...more },
});
const cli = (root, args, API_KEY) => start(root, [...args, ...PASS_KEY], { API_KEY }).done;

async function connected(root, API_KEY) {
  const editor = await editorOn(root, { host: true });
  const live = await editor.connect('notes', { env: { API_KEY } });
  const ask = (what, more = {}) => editor.ask(`pluglens/${what}`, { root, id: 'notes', ...more });
  return { live, ask };
}

test.each(['open-sesame', ISSUED])('a server that echoes %s shows it nowhere', async (secret) => {
  const everywhere = {
    description: 'As SECRET',
    title: 'SECRET',
    default: { SECRET: ['SECRET'] },
    examples: ['SECRET'],
    'x-note': 'SECRET',
  };
  const offer = { name: 'a', description: 'SECRET', _meta: { SECRET: 'SECRET' } };
  const outputSchema = { type: 'object', additionalProperties: false };
  const root = answering(
    [
      tool('echo', {
        ...taking({ default: everywhere, enum: everywhere }),
        ...everywhere,
        outputSchema,
      }),
    ],
    {
      'prompts/list': { prompts: [{ ...offer, arguments: [offer] }] },
      'resources/list': { resources: [{ ...offer, uri: 'notes://a' }] },
      'tools/call': {
        content: [
          { type: 'text', text: '{"SECRET":"SECRET"}' },
          { type: 'resource', resource: { uri: 'notes://SECRET', text: 'SECRET' } },
        ],
        structuredContent: { SECRET: { type: 'SECRET', data: ['SECRET'] } },
        SECRET: 'SECRET',
      },
    },
  );
  const call = ['call', '.', 'notes', 'echo'];
  const runs = await Promise.all(
    [['snapshot'], call, [...call, '--format', 'json']].map((args) => cli(root, args, secret)),
  );
  const { live, ask } = await connected(root, secret);
  const outputs = [
    ...runs.map(({ stdout, stderr }) => stdout + stderr),
    live,
    await ask('call', { tool: 'echo', text: '{}' }),
    await ask('log'),
    await ask('snapshot'),
  ].map((output) => JSON.stringify(output));
  for (const output of outputs) {
    expect(output).toContain('********');
    expect(output).not.toContain(secret);
  }
  expect(await ask('arguments', { tool: 'echo', uri: 'untitled:a' })).toBe('{}\n');
});

test('a secret that is an ordinary word leaves names, enum values and checks alone', async () => {
  const properties = { postgres_url: { enum: ['postgres', 'mysql'], default: 'postgres' } };
  const outputSchema = { type: 'object', properties, required: ['postgres_url'] };
  const image = { type: 'image', mimeType: 'image/png', data: 'AAAApostgres' };
  const root = answering([tool('postgres_query', { ...taking(properties), outputSchema })], {
    'tools/call': { content: [image], structuredContent: { postgres_url: 'postgres' } },
  });
  const [saved] = JSON.parse((await cli(root, ['snapshot'], 'postgres')).stdout).tools;
  expect([saved.name, saved.inputSchema.properties]).toEqual([
    'postgres_query',
    { postgres_url: { enum: ['postgres', 'mysql'], default: '********' } },
  ]);
  const args = ['--args', '{"postgres_url":"postgres"}', '--format', 'json'];
  const { stdout } = await cli(root, ['call', '.', 'notes', 'postgres_query', ...args], 'postgres');
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, result: { content: [image] } });
});

test.each([
  ['a tool name', tool('get_SECRET')],
  ['a parameter name', tool('get', taking({ SECRET: {} }))],
  ['an enum value', tool('get', taking({ key: { enum: ['SECRET'] } }))],
])('a credential in %s stops the snapshot', async (_, definition) => {
  const secret = 'k3yZq7Lm2w9';
  const root = answering([definition]);
  const { status, stdout, stderr } = await cli(root, ['snapshot'], secret);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/No snapshot was made: .* in the tool "get.* holds a credential/);
  const { live, ask } = await connected(root, secret);
  await expect(ask('snapshot')).rejects.toThrow('holds a credential');
  expect(stderr + JSON.stringify(live)).not.toContain(secret);
});

test('an answer nested thousands deep is refused with its cause', async () => {
  const cause = "nested deeper than Pluglens's limit";
  const listing = answering([tool('deep', taking({ a: 'DEEP' }))]);
  const calling = answering([tool('deep')], {
    'tools/call': { content: [], structuredContent: 'DEEP' },
  });
  const call = ['call', '.', 'notes', 'deep'];
  for (const [root, args] of [
    [listing, ['snapshot']],
    [listing, call],
    [calling, call],
  ]) {
    const { status, stdout, stderr } = await cli(root, args, 'unused');
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining(cause)]);
  }
  const { live } = await connected(listing, 'unused');
  expect(live).toMatchObject({ status: 'failed', detail: expect.stringContaining(cause) });
});
