import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { check, contents, folder, isAlive, plugin, read, ROOT, server } from '../support/plugin';
import { scripted, startedIn } from '../support/server-entries';
import { authorIn } from './support';

test('New Plugin, Add Skill and Add MCP Server refuse bad input, and make a plugin without findings', async () => {
  const parent = folder({ 'notes.txt': '' });
  const root = path.join(parent, 'ledger');
  const author = await authorIn(parent, 'notes.txt');
  const { page } = author;
  await page.locator('.editor-group-container.active .view-line').waitFor();
  const refuses = async (text, reason) => {
    await page.locator('.quick-input-widget input').fill(text);
    await page.locator('.quick-input-message', { hasText: reason }).waitFor();
  };
  // Without a plugin nothing shows that the editor has finished starting, and until then the palette lacks our commands.
  await expect
    .poll(
      async () => {
        await author.press('Escape');
        await author.press('F1');
        await page.keyboard.type('Pluglens: New');
        return page.locator('.quick-input-list').getByText('Pluglens: New Plugin').isVisible();
      },
      { interval: 500 },
    )
    .toBe(true);
  await author.press('Escape');
  await author.command('Pluglens: New Plugin');
  await page.locator('.quick-input-widget', { hasText: "The plugin's name" }).waitFor();
  await refuses('My_Ledger', 'my-ledger');
  await author.answer('New Plugin', 'ledger');
  await page.locator('.tab.active', { hasText: 'plugin.json' }).waitFor();

  await author.command('Pluglens: Add Skill');
  await author.answer("The skill's name", 'close-month');
  await author.answer(
    'What it does',
    'Closes the books: totals, "open" items. Use when a month ends.',
  );
  await page.locator('.tab.active', { hasText: 'SKILL.md' }).waitFor();

  await author.command('Pluglens: Add MCP Server');
  await page.locator('.quick-input-widget', { hasText: 'Paste a command line' }).waitFor();
  await refuses('uvx books --api-key a81f0c2d77e94b1c', 'credential');
  await author.answer('Add MCP Server', 'uvx books --title "Year end"');
  await author.answer("The server's name", 'books');
  await page.locator('.tab.active', { hasText: 'mcp.json' }).waitFor();
  await expect
    .poll(() => check(root))
    .toMatchObject({
      skills: expect.arrayContaining(['close-month']),
      servers: ['books'],
      rules: [],
    });
  expect(JSON.parse(read(root, 'mcp.json')).mcpServers.books).toEqual({
    type: 'stdio',
    command: 'uvx',
    args: ['books', '--title', 'Year end'],
  });
});

test("an image result, the server's log, and opening and resetting PLUGIN_DATA", async () => {
  const root = plugin(server(scripted('plain')));
  const author = await authorIn(root, 'mcp.json');
  const { page } = author;
  await page.locator('.statusbar').getByText('notes loads').waitFor();
  await author.command('Pluglens: Show Capabilities');
  await author.choose('Connect');
  await author.row(/^echo/).waitFor();

  await author.command('Pluglens: Call Tool');
  await page.getByText('Run echo').waitFor();
  const data = fs.readFileSync(path.join(ROOT, 'media/icon.png'), 'base64');
  await author.replaceAll(
    JSON.stringify({ result: { content: [{ type: 'image', mimeType: 'image/png', data }] } }),
  );
  await author.press('Mod+Enter');
  await author.choose('Call');
  await page.locator('.tab', { hasText: 'echo.image-1.png' }).waitFor();

  await author.command('Pluglens: Show Server Log');
  await page
    .locator('.editor-group-container.active .view-line', { hasText: 'tools/list' })
    .first()
    .waitFor();

  await author.command('Pluglens: Reset PLUGIN_DATA');
  const dataDir = /everything in (.*)\./.exec(await author.dialog.innerText())[1];
  await author.choose('Cancel');
  fs.writeFileSync(path.join(dataDir, 'kept.txt'), '');
  const opened = page.context().waitForEvent('page');
  await author.command('Pluglens: Open PLUGIN_DATA');
  await (await opened).locator('.explorer-folders-view').getByText('kept.txt').waitFor();
  await (await opened).close();

  const before = contents(root);
  await author.command('Pluglens: Reset PLUGIN_DATA');
  await author.choose('Delete');
  await expect
    .poll(() => [fs.existsSync(dataDir), startedIn(root).some(isAlive)])
    .toEqual([false, false]);
  expect(contents(root)).toEqual(before);
});
