// The steps for adding things, as docs/architecture.md gives them.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { changesOf } from '../../server/src/core/edits/change';
import { hides, rulesIn } from '../../server/src/core/engine/precedence';
import { Folder } from '../../server/src/core/files/folder';
import { ALL_RULES } from '../../server/src/core/formats/all-rules';
import { newServer } from '../../server/src/core/operations/scaffold';
import { schemaUrl, SPECS } from '../../server/src/core/spec/agent-plugins';
import { applyChanges } from '../../server/src/workspace/apply';
import { Disk } from '../../server/src/workspace/disk';
import { check, manifest, mcp, plugin, read, ROOT } from '../support/plugin';

const CORE = path.join(ROOT, 'server/src/core');

test('every rule that is written runs, under an id of its own', async () => {
  const files = fs
    .readdirSync(CORE, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'));
  const modules = await Promise.all(files.map((file) => import(path.join(CORE, file))));
  const written = modules
    .flatMap((module) => Object.values<any>(module).flat())
    .filter((value) => value?.id && value.explanation);
  const ids = (rules) => rules.map(({ id }) => id).sort();
  expect(ids([...new Set(written)])).toEqual(ids(ALL_RULES));
  expect(new Set(ids(ALL_RULES)).size).toBe(ALL_RULES.length);
});

test('which finding wins does not depend on the order in which rules are listed', () => {
  const rule = (id, more = {}): any => ({ id, severity: 'warning', ...more });
  const general = rule('a-general');
  const exact = rule('z-exact', { outranks: [general] });
  const error = rule('m-error', { severity: 'error' });
  expect(rulesIn([{ general }, { exact, error }])).toEqual([error, exact, general]);
  expect(rulesIn([{ error, exact }, { general }])).toEqual([error, exact, general]);
  expect([hides(exact, general), hides(general, exact), hides(exact, error)]).toEqual([
    true,
    false,
    false,
  ]);
});

function publish(version) {
  SPECS.unshift({ ...SPECS[0], version });
  onTestFinished(() => void SPECS.shift());
}

const addressIn = (root, file) => JSON.parse(read(root, file)).$schema;

test.each(['1.0.0', '1.1.0'])(
  "with two published versions, a fix writes the plugin's own (%s)",
  (version) => {
    const own = manifest({ $schema: schemaUrl('plugin', version) });
    const other = version === '1.0.0' ? '1.1.0' : '1.0.0';
    publish('1.1.0');
    for (const $schema of [undefined, 'nonsense', schemaUrl('mcp', other)]) {
      const root = plugin({ ...own, ...mcp({ $schema }) });
      applyChanges(root, changesOf(check(root).findings[0].fixes[0]));
      expect(addressIn(root, 'mcp.json')).toBe(schemaUrl('mcp', version));
      expect(check(root).rules).toEqual([]);
    }
    const root = plugin(own);
    applyChanges(root, [newServer(new Folder(new Disk().filesOf(root)), 'notes', 'node')]);
    expect(addressIn(root, 'mcp.json')).toBe(schemaUrl('mcp', version));
  },
);
