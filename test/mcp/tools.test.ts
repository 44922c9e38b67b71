import { describe, expect, test } from 'vitest';
import { sampleOf } from '../../server/src/mcp/arguments';
import { checkedTools } from '../../server/src/mcp/lists';
import { checkValue } from '../../server/src/mcp/schemas';
import { editorOn } from '../support/lsp';
import { plugin, run, server } from '../support/plugin';
import { node, scripted, tool } from '../support/server-entries';

const call = (tools, name, args = {}, ...more) =>
  run(plugin(server(scripted('plain', tools))), [
    'call',
    '.',
    'notes',
    name,
    '--args',
    JSON.stringify(args),
    ...more,
  ]);
const input = (schema) => tool('t', { inputSchema: { type: 'object', ...schema } });

test('a malformed tool is named and costs only itself', () => {
  const { stdout, stderr, status } = run(
    plugin(
      server(
        scripted('plain', [
          tool('good'),
          { name: 'bad' },
          7,
          tool('list', { outputSchema: { type: 'array' } }),
        ]),
      ),
    ),
    ['snapshot'],
  );
  expect([status, JSON.parse(stdout).tools.map(({ name }) => name)]).toEqual([0, ['good']]);
  for (const said of [
    'Tool "bad" is malformed ("inputSchema" is missing)',
    'Tool "#3" is malformed',
    '"outputSchema.type" must be "object"',
  ])
    expect(stderr).toContain(said);
});

test.each([
  [input({ properties: { a: { $ref: '#/$defs/gone' } } }), ['tool-input-schema']],
  [input({ properties: { a: { $ref: 'https://example.com/a.json' } } }), ['tool-input-schema']],
  [input({ properties: { a: { type: 'string', pattern: '(' } } }), ['tool-input-schema']],
  [input({ properties: { a: { type: 'string', pattern: '^[\\w\\-\\_]+$', format: 'odd' } } }), []],
  [
    input({
      $schema: 'http://json-schema.org/draft-07/schema#',
      properties: { a: { items: [{}] } },
    }),
    [],
  ],
  [
    input({
      properties: {
        a: { type: 'string', 'x-mcp-header': 'A' },
        b: { type: 'string', 'x-mcp-header': 'a' },
      },
    }),
    ['tool-header'],
  ],
  [
    input({ properties: { a: { items: { type: 'string', 'x-mcp-header': 'A' } } } }),
    ['tool-header'],
  ],
  [
    input({
      properties: {
        a: { type: 'object', properties: { b: { type: 'integer', 'x-mcp-header': 'B' } } },
      },
    }),
    [],
  ],
  [tool('t', { annotations: { read_only_hint: true, vendor: 1 } }), ['tool-annotation-misspelt']],
])('%j gives %j', (definition, rules) => {
  expect(checkedTools([definition], false, true)[0].problems.map(({ rule }) => rule)).toEqual(
    rules,
  );
});

describe('call', () => {
  const strict = tool('echo', {
    inputSchema: { type: 'object', properties: { week: { type: 'string' } }, required: ['week'] },
  });

  test('bad arguments are named, and --dry-run only validates', () => {
    expect(call([strict], 'echo', { week: 5 })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: 'echo: "week" must be string.\n',
    });
    expect(call([{ ...strict, name: 'die' }], 'die', { week: 'a' }, '--dry-run')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('not called'),
    });
    expect(call([strict], 'nope')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('It has: echo'),
    });
  });

  test('a result that breaks outputSchema is shown, with the reason', () => {
    const typed = tool('echo', {
      outputSchema: { type: 'object', properties: { total: { type: 'number' } } },
    });
    expect(
      call([typed], 'echo', { result: { content: [], structuredContent: { total: 'x' } } }),
    ).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/"total": "x"[^]*"total" must be number/),
    });
  });

  test('errors, images and escapes come as plain text', () => {
    const content = [
      { type: 'text', text: '\x1b]0;title\x07\n::error::x' },
      { type: 'image', mimeType: 'image/png', data: 'AAAA' },
    ];
    expect(call([tool('echo')], 'echo', { result: { content, isError: true } })).toMatchObject({
      status: 1,
      stdout:
        'The tool reported an error:\n\n\\u001b]0;title\\u0007\n: :error::x\n\n[image: image/png, 3 bytes]\n',
    });
  });

  test('a crash or a hang in the call names its cause', () => {
    expect(call([tool('die')], 'die').stdout).toContain('exited with code 7');
    expect(call([tool('hang')], 'hang', {}, '--timeout', '2').stdout).toContain(
      'did not answer the call within 2 s',
    );
  });

  test('sampling and elicitation are refused, in both eras', () => {
    expect(call([tool('ask')], 'ask')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('asked for sampling'),
    });
    expect(run(plugin(server(node('modern.mjs'))), ['call', '.', 'notes', 'ask'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('asked for elicitation'),
    });
  });
});

test.each([
  ['old', scripted('plain', [tool('grow')])],
  ['new', node('modern.mjs')],
])('a changed list is followed in the %s era', async (_, entry) => {
  const root = plugin(server(entry));
  const editor = await editorOn(root, { host: true });
  await editor.connect('notes');
  await editor.ask('pluglens/call', { root, id: 'notes', tool: 'grow', text: '{}' });
  await expect
    .poll(async () => (await editor.server('notes')).live.tools.map(({ name }) => name))
    .toContain('grown');
});

test('arguments start from the required parameters and defaults', () => {
  const properties = {
    a: { type: 'string' },
    b: { enum: ['x'] },
    c: { type: 'integer', default: 3 },
    d: { type: 'string' },
  };
  expect(sampleOf({ type: 'object', properties, required: ['a', 'b'] })).toEqual({
    a: '',
    b: 'x',
    c: 3,
  });
});

test("a server's runaway pattern is cut off, and the rest is checked", () => {
  const schema = { pattern: '^(a+)+$', maxLength: 5 };
  expect(checkValue(schema, `${'a'.repeat(60)}!`, 'It')).toMatchObject({
    problems: [{ keyword: 'maxLength' }],
    unchecked: ['Not checked: the pattern "^(a+)+$", which may take too long.'],
  });
});
