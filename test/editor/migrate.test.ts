import path from 'node:path';
import { expect, test } from 'vitest';
import {
  check,
  contents,
  DESCRIPTION,
  folder,
  json,
  read,
  skillText,
  write,
} from '../support/plugin';
import { authorIn } from './support';

const url = 'https://example.com/mcp';
const README = '[r](skills/team/report/SKILL.md)\n';
const PLUGINS = {
  drafts: {
    '.cursor-plugin/plugin.json': json({ name: 'drafts', skills: './skills/team' }),
    'skills/team/report/SKILL.md': skillText(),
    'README.md': README,
  },
  keys: {
    '.codex-plugin/plugin.json': json({
      name: 'keys',
      mcpServers: { keyed: { url, bearer_token_env_var: 'TOKEN' } },
    }),
    'mcp.json': json({ mcpServers: { web: { url, timeout: 5 } } }),
  },
  notes: {
    '.cursor-plugin/plugin.json': json({ name: 'notes', skills: './skills/team' }),
    'mcp.json': json({ mcpServers: { web: { url } } }),
    'skills/team/report/SKILL.md': skillText(`name: other\n${DESCRIPTION}`),
  },
};

async function migrate(author, name) {
  const row = author.row(name);
  // The button shows only under the pointer, and a row moves when the one above it opens.
  async function click() {
    await row.hover();
    await row.getByRole('button', { name: 'Migrate to Agent Plugin' }).click({ timeout: 3000 });
    return true;
  }
  await expect.poll(click, { timeout: 30_000 }).toBe(true);
}

/** Migrate ends by moving the focus to the plugin's row, which would take keys from the palette. */
const revealed = ({ page }, name) =>
  page.locator('.part.sidebar .monaco-list:focus .selected', { hasText: name }).waitFor();

async function asksBeforeLossAndDiscards(author, root) {
  const { page } = author;
  const before = contents(root);
  await migrate(author, /^keys, .*Codex plugin/);
  await author.choose('Replace It');
  await page.locator('.monaco-dialog-box').getByText('Codex loses the server "keyed"').waitFor();
  await author.choose('Migrate Anyway');

  const preview = page.locator('.bulk-edit-panel');
  await preview.getByText('mcp.json', { exact: true }).click();
  const after = page.locator('.monaco-diff-editor .editor.modified .view-lines:not(.line-delete)', {
    hasText: 'streamable-http',
  });
  await after.waitFor();
  expect(await after.innerText()).not.toContain('timeout');

  const report = page.getByRole('tab', { name: /Migration report/ });
  expect(await report.count()).toBe(1);
  await preview.getByRole('button', { name: 'Discard' }).click();
  await expect.poll(() => report.count()).toBe(0);
  expect(contents(root)).toEqual(before);
}

async function previewsAndApplies(author, root) {
  const preview = author.page.locator('.bulk-edit-panel');
  const before = contents(root);
  await migrate(author, /^notes, .*Cursor plugin/);
  await author.choose('Replace It');
  await preview.getByText('plugin.json').first().waitFor();
  expect(contents(root)).toEqual(before);
  await preview.getByRole('button', { name: 'Apply' }).click();
  await author.row(/^notes, .*loads 1 skill and 1 server/).waitFor();
  await expect
    .poll(() => check(root))
    .toMatchObject({ skills: ['report'], servers: ['web'], rules: [] });
  expect(read(root, 'mcp.native.json')).toBe(before['mcp.json']);
  await revealed(author, 'notes');
}

async function worksFromUnsavedText(author, root) {
  const { page } = author;
  // While the tree is redrawn after the last migration, a row's button cannot say whose it is.
  await author.command('Pluglens: Migrate to Agent Plugin');
  await author.answer('drafts', 'drafts');
  await page.locator('.bulk-edit-panel').getByText('plugin.json').first().waitFor();
  await page.locator('.bulk-edit-panel').getByRole('button', { name: 'Apply' }).click();
  await page.locator('.notification-toast', { hasText: 'not saved' }).waitFor();
  expect(check(root).skills).toEqual(['report']);
  expect(read(root, 'README.md')).toBe(README);
  await revealed(author, 'drafts');
  await author.command('File: Save All Files');
  await expect
    .poll(() => read(root, 'README.md'))
    .toBe(`Typed first. ${README.replace('team/', '')}`);
}

test('Migrate asks before a loss, is previewed first, and leaves unsaved text unsaved', async () => {
  const all = folder();
  for (const [name, files] of Object.entries(PLUGINS)) write(path.join(all, name), files);
  const author = await authorIn(all, 'drafts/README.md');
  await author.code('skills/team').click();
  await author.press('Mod+Home');
  await author.page.keyboard.type('Typed first. ');
  await author.page.locator('.activitybar').getByRole('tab', { name: 'Pluglens' }).click();
  await asksBeforeLossAndDiscards(author, path.join(all, 'keys'));
  await previewsAndApplies(author, path.join(all, 'notes'));
  await worksFromUnsavedText(author, path.join(all, 'drafts'));
});
