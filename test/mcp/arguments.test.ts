import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { checkArguments } from '../../server/src/mcp/arguments';
import { checkOutput } from '../../server/src/mcp/result';
import { schemaFault } from '../../server/src/mcp/schemas';
import { serve } from '../support/http';
import { editorOn } from '../support/lsp';
import { plugin, remote, run, server, start } from '../support/plugin';
import { node, scripted, tool } from '../support/server-entries';

const DRAFT_4 = 'http://json-schema.org/draft-04/schema#';
const PYTHON = { pattern: '(?P<year>\\d+)' };
const holding = (a, more = {}) => ({ type: 'object', properties: { a }, ...more });

test.each([
  // The schema of "a", a good value, a bad one, and how many parts are not checked.
  [{ pattern: '^[\\w-.]+$' }, '"a-b.c"', '"a b"', 0],
  [{ pattern: '^\\p{L}+$' }, '"é"', '"1"', 0],
  [{ type: 'string', pattern: '^\\w+\\Z' }, '"a"', '1', 1],
  [{ type: 'string', ...PYTHON }, '"x"', '1', 1],
  [{ type: 'string', not: PYTHON }, '"x"', '1', 1],
  [{ type: 'string', oneOf: [PYTHON, { minLength: 1 }] }, '"x"', '1', 1],
  [
    { type: 'object', patternProperties: { '(?i)x': {} }, additionalProperties: false },
    '{"X":1}',
    '1',
    1,
  ],
  [{ minimum: 0, exclusiveMinimum: true }, '1', '0', 0],
  [{ maximum: 5, exclusiveMaximum: false }, '5', '6', 0],
  [{ type: 'string', nullable: true, enum: ['x'] }, 'null', '"y"', 0],
  [{ nullable: true, anyOf: [{ type: 'string' }] }, 'null', '1', 0],
  [{ type: ['string', 'null'], nullable: false }, 'null', '1', 0],
  [
    holding({}, { properties: { nullable: { type: 'string' }, id: false } }),
    '{}',
    '{"nullable":1}',
    0,
  ],
  [{ type: 'string', format: 'email', id: 'a' }, '"nobody"', '1', 0],
  [{ type: 'string', $ref: '#/$defs/gone' }, '"x"', '1', 1],
  [{ type: 'string', $ref: 'other.json#/a' }, '"x"', '1', 1],
  [{ type: 'strnig', maxLength: 1, required: true }, '"x"', '"xx"', 2],
  [{ multipleOf: 0.01 }, '19.99', '19.995', 0],
  [{ uniqueItems: true }, '[9007199254740992,9007199254740993]', '[1,1]', 1],
  [{ maximum: 2 ** 53 }, '9007199254740993', '9007199254740999', 1],
  [{ minimum: 0 }, '9007199254740993', '-9007199254740993', 0],
  [{ minimum: 0.1 }, '0.09999999999999999999', '0', 1],
  [{ exclusiveMaximum: 2 ** 53 }, '9007199254740992', '9007199254740999', 1],
  [{ anyOf: [{ type: 'null' }, { exclusiveMinimum: 2 ** 53 }] }, '9007199254740993', '1', 1],
  [{ const: { id: 2 ** 53 } }, '{"id":9007199254740993}', '{"id":9007199254740999}', 1],
  [{ enum: [1, 2 ** 53], nullable: true }, '9007199254740993', '9007199254740999', 1],
  [{ if: true, then: { exclusiveMinimum: 2 ** 53 } }, '9007199254740993', '1', 1],
  [{ not: { items: { const: 2 ** 53 } } }, '[9007199254740993]', '[]', 1],
  [{ items: { multipleOf: 2 } }, '[2,9007199254740993]', '[3]', 1],
  [
    { properties: { constructor: { type: 'string' }, toString: false } },
    '{}',
    '{"constructor":1}',
    0,
  ],
  [{ required: ['constructor'] }, '{"constructor":1}', '{}', 0],
  [{ dependentRequired: { valueOf: ['b'] } }, '{}', '{"valueOf":1}', 0],
])('%j takes %s and refuses %s', (schema, good, bad, gaps) => {
  const check = (value) => checkArguments(`{"a":${value}}`, holding(schema));
  expect(check(good).problems).toEqual([]);
  expect(check(good).unchecked).toHaveLength(gaps);
  expect(check(bad).problems).not.toEqual([]);
});

test('a result has only its own properties, and its long numbers are named', () => {
  const outputSchema = holding({ maximum: 2 ** 53 }, { required: ['constructor'] });
  expect(checkOutput({ structuredContent: { a: 2 ** 53 } }, { outputSchema }, String)).toEqual({
    outputProblems: ['"constructor" is required.'],
    outputUnchecked: ['Not checked: "maximum" for "a", which has too many digits to compare.'],
  });
});

test('draft-04 is read as such, and nullable is no fault', () => {
  const pair = { items: [{ minimum: 0, exclusiveMinimum: true }], additionalItems: false };
  const schema = holding(pair, { $schema: DRAFT_4, id: 'urn:example:pair' });
  expect(checkArguments('{"a":[1]}', schema)).toMatchObject({ problems: [], unchecked: [] });
  expect(checkArguments('{"a":[0,1]}', schema).problems).toHaveLength(2);
  expect(schemaFault(schema)).toBeUndefined();
  expect(schemaFault(holding({ nullable: true, $ref: '#' }))).toBeUndefined();
});

const partial = holding({ type: 'string', ...PYTHON });
const partlyChecked = () =>
  plugin(server(scripted('plain', [tool('t', { inputSchema: partial, outputSchema: partial })])));
const GAP = 'Not checked: the pattern "(?P<year>\\\\d+)" at properties.a';

test('--dry-run says what it did not check', () => {
  const dryRun = (...more) =>
    run(partlyChecked(), ['call', '.', 'notes', 't', '--dry-run', ...more]);
  expect(dryRun()).toMatchObject({
    status: 0,
    stdout: 'The arguments fit as far as they could be checked. The tool was not called.\n',
    stderr: expect.stringContaining(GAP),
  });
  expect(JSON.parse(dryRun('--format', 'json').stdout).unchecked).toEqual([
    expect.stringContaining(GAP),
  ]);
  expect(dryRun('--args', '{"a":1}').status).toBe(1);
});

test('the editor says what it did not check, in the arguments and in the result', async () => {
  const root = partlyChecked();
  const editor = await editorOn(root, { host: true });
  const target = { root, id: 'notes', tool: 't' };
  await editor.connect('notes');
  editor.type('t.json', '{}');
  await editor.ask('pluglens/arguments', { ...target, uri: editor.uri('t.json') });
  await expect
    .poll(() => editor.squiggles.get('t.json'))
    .toMatchObject([{ severity: 3, message: expect.stringContaining(GAP) }]);
  const giving = (a) =>
    editor.ask('pluglens/call', {
      ...target,
      text: JSON.stringify({ result: { content: [], structuredContent: { a } } }),
    });
  expect(await giving('x')).toMatchObject({ ok: true, text: expect.stringContaining(GAP) });
  expect(await giving(1)).toMatchObject({
    ok: false,
    text: expect.stringContaining('must be string'),
  });
});

/** Answers a call with the request's own text. */
async function literalEndpoint(request, response) {
  if (request.method !== 'POST') return response.writeHead(405).end();
  const body = await text(request);
  const { id, method } = JSON.parse(body);
  if (id === undefined) return response.writeHead(202).end();
  const result = {
    initialize: {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 'literal', version: '1' },
    },
    'tools/list': { tools: [tool('echo')] },
    'tools/call': { content: [{ type: 'text', text: `Got ${body}` }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  response.writeHead(200, { 'content-type': 'application/json' });
  return response.end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}

test.each(['stdio', 'HTTP'])('long numbers reach the tool exactly over %s', async (transport) => {
  const args =
    '{"id":9007199254740993,"in":[{"n":-123456789012345678901234567890},0.12345678901234567890,7]}';
  const root = plugin(
    transport === 'stdio'
      ? server(node('literal.mjs'))
      : remote({ url: `${(await serve(literalEndpoint)).origin}/mcp` }),
  );
  const { stdout } = await start(root, ['call', '.', 'notes', 'echo', '--args', args]).done;
  expect(stdout).toContain(args);
  const editor = await editorOn(root, { host: true });
  await editor.connect('notes');
  const view = await editor.ask('pluglens/call', { root, id: 'notes', tool: 'echo', text: args });
  expect(view.text).toContain(args);
});
