import path from 'node:path';
import { expect, test } from 'vitest';
import { distinguishingPart } from '../../client/src/capabilities/namesakes';
import { editorOn } from '../support/lsp';
import { folder, json, manifest, SKILL, skillText, write } from '../support/plugin';

test.each([
  [['/r/a/notes'], ['']],
  [
    ['/r/a/notes', '/r/b/notes'],
    ['a', 'b'],
  ],
  [
    ['/r/plugins/old', '/r/plugins/new'],
    ['old', 'new'],
  ],
  [
    ['/r', '/r/dist/r'],
    ['r', 'r/dist/r'],
  ],
  [
    ['/r/a/x/n', '/r/a/y/n', '/r/b/x/n'],
    ['a/x', 'a/y', 'b/x'],
  ],
])('namesakes at %j are told apart', (written, expected) => {
  const roots = written.map((root) => path.normalize(root));
  const othersOf = (root) => roots.filter((other) => other !== root);
  expect(roots.map((root) => distinguishingPart(root, othersOf(root)))).toEqual(expected);
});

test('a loss or a warning is a problem, and advice or a rule that is off is none', async () => {
  const root = folder();
  const brokenLink = { [SKILL]: skillText(undefined, '[a](gone.md)') };
  const plugins = {
    advised: { [SKILL]: skillText('name: report\ndescription: Sums up all of the invoices.') },
    losing: { [SKILL]: 'x' },
    silenced: { ...brokenLink, 'pluglens.json': json({ rules: { 'link-broken': 'off' } }) },
    warned: brokenLink,
  };
  for (const [name, files] of Object.entries(plugins))
    write(path.join(root, name), { ...manifest(), ...files });
  const editor = await editorOn(root);
  const seen = {};
  for (const summary of await editor.settle()) {
    const { warnings } = await editor.ask('pluglens/plugin', { root: summary.root });
    seen[path.basename(summary.root)] = [summary.hasProblems, warnings.length];
  }
  expect(seen).toEqual({
    advised: [false, 0],
    losing: [true, 0],
    silenced: [false, 0],
    warned: [true, 1],
  });
});
