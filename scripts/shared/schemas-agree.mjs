// Shows on generated documents that our schemas accept exactly what the official ones accept.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { ROOT } from '../editor/setup.mjs';
import { SHARED } from './corpus.mjs';

const RUNS = 20_000;
const odd = fc.constantFrom(null, 1, true, '', 'x', [], [1], {}, { a: 1 });
const mostly = (usual) => fc.oneof({ weight: 12, arbitrary: usual }, { weight: 1, arbitrary: odd });
const text = mostly(fc.constant('a'));
const pieces = (...units) =>
  mostly(fc.array(fc.constantFrom(...units), { maxLength: 5 }).map((chosen) => chosen.join('')));
const address = (kind) =>
  mostly(fc.constant(`https://agent-plugins.org/schemas/1.0.0/${kind}.schema.json`));
const keyed = (keys, value) =>
  mostly(fc.dictionary(fc.constantFrom(...keys), value, { maxKeys: 2 }));

/** An object with most of its usual fields, some of its optional ones, and now and then a stranger. */
const object = (usual, optional, strangers = ['other']) =>
  mostly(
    fc
      .tuple(fc.record(usual), fc.record(optional, { requiredKeys: [] }), fc.nat(12), fc.nat(30))
      .map(([first, second, dropped, stranger]) =>
        Object.fromEntries([
          ...Object.entries(first).filter((_, index) => index !== dropped),
          ...Object.entries(second),
          ...strangers.slice(stranger, stranger + 1).map((key) => [key, 'a']),
        ]),
      ),
  );

const server = fc.oneof(
  object(
    { type: mostly(fc.constant('stdio')), command: text },
    {
      args: mostly(fc.array(text, { maxLength: 2 })),
      env: keyed(['A', 'B', 'plugin_root', 'PLUGIN_ROOT', 'PLUGIN_DATA'], text),
      cwd: pieces('./', '${PLUGIN_ROOT}', '${PLUGIN_DATA}', '/', 'a', '.', '\n'),
    },
    ['other', 'url', 'headers'],
  ),
  object(
    { type: mostly(fc.constantFrom('streamable-http', 'sse', 'http', 'stdio')), url: text },
    { headers: keyed(['A', 'a b'], text) },
    ['other', 'command', 'cwd'],
  ),
);

const DOCUMENTS = {
  plugin: object(
    {
      $schema: address('plugin'),
      name: pieces('a', '1', 'b', '-', '.', 'A', '\n', 'a'.repeat(31)),
    },
    {
      version: text,
      description: text,
      homepage: text,
      repository: text,
      license: text,
      keywords: mostly(fc.array(text, { maxLength: 2 })),
      author: object({}, { name: text, email: text, url: text }),
      extensions: keyed(['com.example', 'x'], mostly(fc.constant({}))),
    },
  ),
  mcp: object({ $schema: address('mcp'), mcpServers: keyed(['a', ''], server) }, {}),
};

for (const [kind, documents] of Object.entries(DOCUMENTS)) {
  const read = (folder) =>
    JSON.parse(fs.readFileSync(path.join(folder, '1.0.0', `${kind}.schema.json`), 'utf8'));
  const [ours, official] = [
    new Ajv({ strict: false }).compile(read(path.join(ROOT, 'schemas'))),
    new Ajv2020({ strict: false }).compile(read(path.join(SHARED, 'official-schemas'))),
  ];
  let accepted = 0;
  fc.assert(
    fc.property(documents, (document) => {
      accepted += Number(official(document));
      return ours(document) === official(document);
    }),
    { seed: 1, numRuns: RUNS },
  );
  assert.ok(
    accepted > RUNS / 20 && accepted < RUNS * 0.95,
    'the generator must give both valid and invalid documents',
  );
  console.log(
    `${kind}.json: the schemas agree on ${RUNS} documents, of which ${accepted} are valid`,
  );
}
console.log('2 passed, 0 failed');
