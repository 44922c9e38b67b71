import { expect, test } from 'vitest';
import { contents, folder, json } from '../support/plugin';
import { authorIn } from './support';

test('Migrate asks before a loss, previews a replaced mcp.json, and closes its report on Discard', async () => {
  const keyed = { url: 'https://example.com/mcp', bearer_token_env_var: 'TOKEN' };
  const root = folder({
    '.codex-plugin/plugin.json': json({ name: 'notes', mcpServers: { keyed } }),
    'mcp.json': json({ mcpServers: { web: { url: 'https://example.com/mcp', timeout: 5 } } }),
  });
  const before = contents(root);
  const author = await authorIn(root);
  const { page } = author;
  await page.locator('.activitybar').getByRole('tab', { name: 'Pluglens' }).click();
  const row = author.row(/^notes, Codex plugin/);
  await row.hover();
  await row.getByRole('button', { name: 'Migrate to Agent Plugin' }).click();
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
});
