import path from 'node:path';
import { expect, test } from 'vitest';
import {
  check,
  folder,
  manifest,
  PROGRAM,
  read,
  remote,
  SKILL,
  skillText,
  write,
} from '../support/plugin';
import { authorIn } from './support';

test('completion writes files that load, and the tree leads to a problem', async () => {
  const root = folder();
  const good = path.join(root, 'good');
  write(good, { 'plugin.json': '', 'mcp.json': '', 'bin/serve': PROGRAM, [SKILL]: skillText() });
  write(path.join(root, 'new'), { ...manifest(), [SKILL]: skillText() });
  write(path.join(root, 'old'), {
    ...manifest(),
    ...remote({ type: 'sse' }),
    'skills/bad/SKILL.md': 'x',
  });
  const author = await authorIn(root, 'good/plugin.json');
  const { page, press } = author;
  const type = (text) => page.keyboard.type(text);
  const list = page.locator('.suggest-widget.visible');
  const offered = (label) => list.locator('.monaco-list-row', { hasText: label }).first().waitFor();
  async function accept(label) {
    await list.locator('.monaco-list-row.focused', { hasText: label }).waitFor();
    await press('Enter');
  }
  async function expectSaved(file, pattern) {
    await press('Mod+s');
    await expect.poll(() => read(good, file)).toMatch(pattern);
  }
  async function open(file) {
    await press('Mod+p');
    await type(file);
    const picked = page.locator('.quick-input-list .monaco-list-row.focused');
    await picked
      .filter({ hasText: path.dirname(file) })
      .filter({ hasText: path.basename(file) })
      .waitFor();
    await press('Enter');
    await page.locator(`.monaco-editor.focused[data-uri$="${file}"]`).waitFor();
  }

  // Whole files.
  await page.locator('.statusbar').getByText('is rejected').waitFor();
  await press('Control+Space');
  await accept('Agent Plugin manifest');
  await expectSaved('plugin.json', '"$schema": "https');
  await open('good/mcp.json');
  await page.locator('.statusbar').getByText('Agent Plugin JSON').waitFor();
  await press('Control+Space');
  await accept('Agent Plugin MCP servers');
  await expectSaved('mcp.json', '"$schema": "https');
  expect(check(good).servers).toEqual(['my-server']);

  // Enter after punctuation is a new line, whether or not a list has opened.
  async function savedAfterEnter(label, typeText) {
    await press('Escape');
    await press('Mod+a');
    await press('Delete');
    await typeText();
    await offered(label);
    await press('Enter');
    await press('Mod+s');
    await page.locator('.tab.active:not(.dirty)').waitFor();
    return read(good, 'mcp.json');
  }
  async function typeQuote() {
    await type('{');
    await page.waitForTimeout(400);
    await press('Enter');
    await type('"');
  }
  const typeColon = () => type('{"mcpServers": {"a":');
  // While other extensions still start, VS Code reopens a list with a selection. So these repeat.
  await expect
    .poll(() => savedAfterEnter('mcpServers', typeQuote))
    .toMatch(/^\{\s*\n\s*"\s*\n[\s"]*\}/);
  await expect
    .poll(() => savedAfterEnter('stdio server', typeColon))
    .toMatch(/"a":\s*\n\s*\}\s*\}/);

  // The stdio snippet, a folder that reopens the list, and a name completed from its middle.
  await press('Control+Space');
  await offered('stdio server');
  await type('stdio');
  await accept('stdio server');
  await type('./bi');
  await press('Control+Space');
  await accept('bin/');
  await accept('serve');
  await press('ArrowLeft');
  await press('ArrowLeft');
  await press('Control+Space');
  await accept('serve');
  await expectSaved(
    'mcp.json',
    /"\.\/bin\/serve",\s+"args": \[\s+"\$\{PLUGIN_ROOT\}\/server\.mjs"/,
  );

  // Opening files has not opened the tree. Once it is open, it follows them.
  const rows = page.locator('.part.sidebar').getByRole('treeitem');
  const selected = page.locator('.part.sidebar .monaco-list-row.selected');
  const selection = () => selected.getAttribute('aria-label');
  expect(await author.row(/^notes, /).count()).toBe(0);
  await author.command('Focus on Capabilities View');
  await author.row(/^notes, new · loads 1 skill/).waitFor();
  await open('old/skills/bad/SKILL.md');
  await expect.poll(selection).toMatch(/^bad, .*no frontmatter/);
  expect(await selected.getAttribute('aria-expanded')).toBeNull();
  expect(await page.locator('.monaco-editor.focused').count()).toBe(1);

  await author.command('Pluglens: Show Only Plugins with Problems');
  await page.getByText('With problems: 2 of 3 plugins').waitFor();
  await author.row(/^notes, new/).waitFor({ state: 'detached' });

  // A client's loss is one row, which goes to its cause and stays selected.
  await rows.filter({ hasText: 'Works in' }).last().click();
  await author.row(/^Codex, /).waitFor();
  await press('ArrowDown');
  await press('ArrowRight');
  const loss = author.row(/^notes, skips this server/);
  await loss.getByText('skips this server').hover();
  await page.locator('.monaco-hover', { hasText: 'Codex skips this server (seen by' }).waitFor();
  expect(await loss.getAttribute('aria-expanded')).toBeNull();
  await loss.click();
  await page.locator('.monaco-editor[data-uri$="old/mcp.json"]').waitFor();
  await page.waitForTimeout(500);
  expect(await selection()).toMatch(/^notes, skips this server/);

  await author.command('Pluglens: Show All Plugins');
  await page.getByText('With problems').waitFor({ state: 'hidden' });
});
