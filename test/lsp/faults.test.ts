import { expect, test } from 'vitest';
import { editorOn } from '../support/lsp';
import { plugin, SKILL, skill, skillText } from '../support/plugin';

const ILLEGAL = 'no scheme!://x';

test('a document with an illegal address leaves the server working', async () => {
  const editor = await editorOn(plugin(skill()));
  const textDocument = { uri: ILLEGAL, version: 1, languageId: 'x', text: '' };
  await editor.connection.sendNotification('textDocument/didOpen', { textDocument });
  editor.type('plugin.json', '{');
  expect(Object.keys(await editor.rules())).toContain('plugin.json');
  expect(await editor.ask('textDocument/documentLink', { textDocument })).toBeNull();
});

test.each([
  [SKILL, `${skillText()}[a](<${ILLEGAL}>) [b](a_b:c) [c](1:2) ¦`],
  ['plugin.json', `{"$schema": "${ILLEGAL}", "homepage": "${ILLEGAL}", "name": "a¦"}`],
  ['pluglens.json', `{"$schema": "${ILLEGAL}", "rules": {¦}}`],
])('a link with an illegal scheme in %s leaves the server working', async (file, text) => {
  const editor = await editorOn(plugin(skill()));
  for (const feature of ['documentLink', 'hover', 'completion', 'codeAction'])
    await editor.at(feature, file, text);
  editor.type('plugin.json');
  expect(await editor.settle()).toHaveLength(1);
});

test('a fault outside any handler is logged, and the server goes on', async () => {
  const editor = await editorOn(plugin(skill()), { host: true });
  await editor.settle();
  const logged = new Promise((resolve) =>
    editor.connection.onNotification('window/logMessage', resolve),
  );
  // The server sends this request without waiting for its answer.
  editor.connection.onRequest('client/registerCapability', () => {
    throw new Error('refused');
  });
  await editor.connection.sendNotification('initialized', {});
  expect(await logged).toMatchObject({ message: expect.stringContaining('refused') });
  expect(await editor.settle()).toHaveLength(1);
});
