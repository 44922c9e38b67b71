import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { protectedServer } from '../support/oauth';
import {
  check,
  contents,
  DESCRIPTION,
  folder,
  json,
  plugin,
  read,
  remote,
  ROOT,
  skillText,
  write,
} from '../support/plugin';
import { authorIn } from './support';

test('a squiggle, its fix, consent, the tool in the tree, a bad argument, and a result', async () => {
  const root = folder();
  fs.cpSync(path.join(ROOT, 'examples/invoice-ops'), root, { recursive: true });
  write(root, { 'plugin.json': read(root, 'plugin.json').replace('invoice-ops', 'Invoice_Ops') });
  const author = await authorIn(root, 'plugin.json');
  const { page } = author;
  const squiggles = () =>
    page
      .locator('.editor-group-container.active')
      .locator('.squiggly-error, .squiggly-warning')
      .count();
  await expect.poll(squiggles).toBe(1);
  await author.quickFix('Invoice_Ops', 'Change to "invoice-ops"');
  await expect.poll(squiggles).toBe(0);

  await author.command('Pluglens: Show Capabilities');
  expect(await author.dialog.innerText()).toMatch(
    /command: "node"\s+args: "\$\{PLUGIN_ROOT\}\/server\/main.mjs"\s+cwd:/,
  );
  await author.choose('Connect');
  await author.row(/^query_invoices, read-only/).waitFor();

  await author.command('Pluglens: Call Tool');
  await page.getByText('Run query_invoices').waitFor();
  await author.replaceAll('{ "week": 50 }');
  await expect.poll(squiggles).toBe(1);
  await author.replaceAll('{ "week": "2026-W51" }');
  await expect.poll(squiggles).toBe(0);
  await author.press('Mod+Enter');
  expect(await author.dialog.innerText()).toContain('read-only');
  await author.choose('Call');
  await page.getByText('INV-103').waitFor();
  await page.getByText('Save as Fixture').click();
  await author.choose('Replace');
  await expect
    .poll(() => read(root, 'fixtures/invoices.query_invoices.json'))
    .toContain('2026-W51');

  await author.command('Pluglens: Compare with Snapshot');
  await page.locator('.view-line', { hasText: /snapshot\sis\sup\sto\sdate/ }).waitFor();
});

test('a lone file has its squiggle without a folder', async () => {
  const { page } = await authorIn(
    undefined,
    path.join(plugin(remote({ type: 'http' })), 'mcp.json'),
  );
  await page.locator('.statusbar').getByText('notes loads 0 of 1 server').waitFor();
  await expect.poll(() => page.locator('.squiggly-error').count()).toBe(1);
});

test('a native plugin is offered Migrate, which is previewed first', async () => {
  const root = folder({
    '.cursor-plugin/plugin.json': json({ name: 'notes', skills: './skills/team' }),
    'mcp.json': json({ mcpServers: { web: { url: 'https://example.com/mcp' } } }),
    'skills/team/report/SKILL.md': skillText(`name: other\n${DESCRIPTION}`),
  });
  const before = contents(root);
  const author = await authorIn(root);
  const { page } = author;
  await page.locator('.activitybar').getByRole('tab', { name: 'Pluglens' }).click();
  const row = author.row(/^notes, Cursor plugin/);
  await row.hover();
  await row.getByRole('button', { name: 'Migrate to Agent Plugin' }).click();
  await author.choose('Replace It');
  await page.locator('.bulk-edit-panel').getByText('plugin.json').first().waitFor();
  expect(contents(root)).toEqual(before);
  await page.locator('.bulk-edit-panel').getByRole('button', { name: 'Apply' }).click();
  await author.row(/^notes, loads 1 skill and 1 server/).waitFor();
  await expect
    .poll(() => check(root))
    .toMatchObject({ skills: ['report'], servers: ['web'], rules: [] });
  expect(read(root, 'mcp.native.json')).toBe(before['mcp.json']);
});

test('sign-in through the browser, Sign Out, and a secret that a changed entry does not inherit', async () => {
  const { url, state } = await protectedServer();
  const root = plugin(remote({ url }));
  const author = await authorIn(root, 'mcp.json', { forwardPorts: true });
  await author.page.locator('.statusbar').getByText('notes loads').waitFor();
  await author.command('Pluglens: Show Capabilities');
  await author.choose('Connect');
  await author.row(/^notes, needs sign-in/).waitFor();
  await author.command('Pluglens: Sign In');
  await author.choose('Open');
  await author.row(/^greet/).waitFor();
  await author.command('Pluglens: Restart Servers');
  await author.row(/^notes, connected/).waitFor();
  expect(state.logins).toBe(1);

  await author.command('Pluglens: Sign Out');
  await author.row(/^notes, not connected/).waitFor();
  await author.command('Pluglens: Show Capabilities');
  await author.row(/^notes, needs sign-in/).waitFor();
  await author.command('Pluglens: Set Secret');
  await author.answer("The header's name", 'Authorization');
  await author.answer('The whole value', `Bearer ${state.token}`);
  await author.row(/^notes, connected/).waitFor();

  write(root, remote({ url: `${url}?v=2` }));
  await author.row(/^notes, changed/).waitFor();
  await author.command('Pluglens: Show Capabilities');
  await author.choose('Connect');
  await author.row(/^notes, needs sign-in/).waitFor();
  expect(JSON.stringify(contents(root))).not.toContain(state.token);
});
