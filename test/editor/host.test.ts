import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { runInExtensionHost } from '../../scripts/editor/open.mjs';
import { folder, ROOT } from '../support/plugin';

test('the extension-host suite passes', async () => {
  const outfile = path.join(ROOT, '.vscode-test', 'suite.js');
  await build({
    entryPoints: [path.join(ROOT, 'test/editor/host/run.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    mainFields: ['module', 'main'],
  });
  // On Linux the editor's watcher can miss nested folders that are made all at once, so two/ is there from the start.
  const workspace = folder({
    'grafana/plugin.json': '{ "id": "panel", "type": "panel" }',
    'shop/marketplace.json': '{ "name": "shop", "items": [] }',
    'test/fixtures/skills/report/SKILL.md': '',
    'two/skills/report/notes.txt': '',
  });
  await runInExtensionHost(workspace, outfile);
  const { passes, failures } = JSON.parse(
    fs.readFileSync(path.join(workspace, 'stats.json'), 'utf8'),
  );
  console.log(`In the extension host: ${passes} passed, ${failures} failed`);
  expect([passes > 0, failures]).toEqual([true, 0]);
});
