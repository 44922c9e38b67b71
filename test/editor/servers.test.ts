import { expect, test } from 'vitest';
import { mcp, plugin } from '../support/plugin';
import { scripted, tool } from '../support/server-entries';
import { authorIn } from './support';

test("a crash's cause leads its row, and a schema that is checked in part stops no call", async () => {
  const inputSchema = { type: 'object', properties: { year: { pattern: '(?P<year>.+)' } } };
  const root = plugin({
    ...mcp({
      mcpServers: {
        deep: { type: 'stdio', command: 'node', args: ['${PLUGIN_ROOT}/a.cjs'] },
        notes: scripted('plain', [tool('echo', { inputSchema })]),
      },
    }),
    'a.cjs': "require('./b.cjs');",
    'b.cjs': "require('./c.cjs');",
    'c.cjs': "require('no-such-module');",
  });
  const author = await authorIn(root, 'mcp.json');
  const { page } = author;
  await page.locator('.activitybar').getByRole('tab', { name: 'Pluglens' }).waitFor();
  await author.command('Pluglens: Show Capabilities');
  await author.choose('Connect');
  await author.row(/^Error: Cannot find module 'no-such-module'/).waitFor();
  await author.row(/^echo/).waitFor();

  await author.command('Pluglens: Call Tool');
  await page.getByText('Run echo').waitFor();
  await author.replaceAll('{ "result": { "content": [{ "type": "text", "text": "Called" }] } }');
  const notes = page.locator('.editor-group-container.active .squiggly-info');
  await expect.poll(() => notes.count()).toBe(1);
  await author.press('Mod+Enter');
  await author.choose('Call');
  await page.locator('.view-line', { hasText: /^Succeeded/ }).waitFor();
});
