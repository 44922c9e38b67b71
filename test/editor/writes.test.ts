import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { check, plugin, read, SKILL, skillText, stdio } from '../support/plugin';
import { authorIn } from './support';

test('F2, its undo and Move keep unsaved text, and leave the saving to the author', async () => {
  const readme = '[r](skills/report/SKILL.md) [d](skills/group/deep/SKILL.md)\n';
  const deep = skillText().replace('name: report', 'name: deep');
  const root = plugin({
    [SKILL]: skillText(),
    'skills/group/deep/SKILL.md': deep,
    'README.md': readme,
    'NOTES.md': readme,
    'skills/report/run.js': '',
    ...stdio({ command: 'node', args: ['${PLUGIN_ROOT}/skills/report/run.js'] }),
  });
  const servers = read(root, 'mcp.json');
  const author = await authorIn(root, 'README.md');
  const { page } = author;
  await page.locator('.statusbar').getByText('notes loads').waitFor();
  await author.code('skills/report').click();
  await author.press('Mod+Home');
  await page.keyboard.type('Typed first. ');

  await author.open(SKILL);
  await author.press('Mod+End');
  await page.keyboard.type('Typed too.');
  const renamed = readme.replace('report', 'summary');
  async function rename() {
    for (const key of ['Mod+Home', 'ArrowDown', 'End', 'ArrowLeft', 'F2']) await author.press(key);
    await page.locator('.rename-box input').fill('summary');
    await author.press('Enter');
    await expect.poll(() => read(root, 'NOTES.md')).toBe(renamed);
    await expect.poll(() => read(root, 'mcp.json')).toBe(servers.replace('report', 'summary'));
    await author.code('name: summary').waitFor();
  }
  await rename();

  // One undo takes back the whole rename, and none of the typing.
  await author.code('name: summary').click();
  await author.press('Mod+z');
  await expect.poll(() => read(root, 'NOTES.md')).toBe(readme);
  await expect.poll(() => read(root, 'mcp.json')).toBe(servers);
  expect(fs.existsSync(path.join(root, 'skills/summary'))).toBe(false);
  expect(read(root, SKILL)).toBe(skillText());
  expect(read(root, 'README.md')).toBe(readme);
  await author.code('name: report').waitFor();
  await author.code('Typed too.').waitFor();
  await author.open('README.md');
  await author.code('Typed first. [r](skills/report/SKILL.md)').waitFor();

  await author.open(SKILL);
  await author.code('name: report').click();
  await rename();
  // With a server, Save Snapshot would first ask to start it. A save still under way would bring it back.
  await page.locator('.tab:not(.dirty)', { hasText: 'mcp.json' }).waitFor();
  fs.rmSync(path.join(root, 'mcp.json'));

  // Two files have this name, so the folder picks the row.
  await author.press('Mod+p');
  await page.locator('.quick-input-widget input').fill('skills/group/deep/SKILL.md');
  await page.locator('.quick-input-list .monaco-list-row', { hasText: 'deep' }).first().click();
  await author.code('name: deep').waitFor();
  await author.press('Mod+Home');
  const move = page.locator('.action-widget .monaco-list-row.focused', { hasText: 'Move' });
  // The editor has no fixes to show until the new tab has been checked.
  await expect
    .poll(
      async () => {
        if (await move.isVisible()) return true;
        await author.press('Mod+.');
        return false;
      },
      { interval: 1500 },
    )
    .toBe(true);
  await author.press('Enter');
  const moved = renamed.replace('group/', '');
  await expect.poll(() => read(root, 'NOTES.md')).toBe(moved);
  expect(fs.existsSync(path.join(root, 'skills/deep/SKILL.md'))).toBe(true);
  expect(read(root, 'README.md')).toBe(readme);
  expect(read(root, 'skills/summary/SKILL.md')).toBe(skillText());

  await author.command('File: Save All Files');
  await expect.poll(() => read(root, 'README.md')).toBe(`Typed first. ${moved}`);
  await expect
    .poll(() => read(root, 'skills/summary/SKILL.md'))
    .toBe(`${skillText().replace('name: report', 'name: summary')}Typed too.`);
  expect(check(root).skills).toEqual(['deep', 'summary']);

  fs.writeFileSync(path.join(root, 'pluglens.snapshot.json'), 'My notes');
  await author.command('Pluglens: Save Snapshot');
  await page.locator('.notification-toast', { hasText: 'Only a snapshot is replaced' }).waitFor();
  fs.writeFileSync(path.join(root, 'pluglens.snapshot.json'), '');
  await author.command('Pluglens: Save Snapshot');
  await expect.poll(() => read(root, 'pluglens.snapshot.json')).toContain('"summary"');
});
