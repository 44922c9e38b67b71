import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { check, plugin, read, SKILL, skillText } from '../support/plugin';
import { authorIn } from './support';

test('F2 and Move keep unsaved text, and leave the saving to the author', async () => {
  const readme = '[r](skills/report/SKILL.md) [d](skills/group/deep/SKILL.md)\n';
  const deep = skillText().replace('name: report', 'name: deep');
  const root = plugin({
    [SKILL]: skillText(),
    'skills/group/deep/SKILL.md': deep,
    'README.md': readme,
    'NOTES.md': readme,
  });
  const author = await authorIn(root, 'README.md');
  const { page } = author;
  const open = async (file, text) => {
    await author.press('ControlOrMeta+P');
    await page.keyboard.type(file);
    await page
      .locator('.quick-input-list .monaco-list-row.focused', {
        hasText: path.dirname(file.split(':')[0]),
      })
      .waitFor();
    await author.press('Enter');
    await author.code(text).waitFor();
  };
  await page.locator('.statusbar').getByText('notes loads').waitFor();
  await author.code('skills/report').click();
  await author.press('ControlOrMeta+Home');
  await page.keyboard.type('Typed first. ');

  await open(`${SKILL}:2:9`, 'name: report');
  await author.press('ControlOrMeta+End');
  await page.keyboard.type('Typed too.');
  for (const key of ['ControlOrMeta+Home', 'ArrowDown', 'End', 'ArrowLeft', 'F2'])
    await author.press(key);
  await page.locator('.rename-box input').fill('summary');
  await author.press('Enter');
  const renamed = readme.replace('report', 'summary');
  await expect.poll(() => read(root, 'NOTES.md')).toBe(renamed);
  await author.code('name: summary').waitFor();

  await open('skills/group/deep/SKILL.md', 'name: deep');
  await page
    .locator(
      '.editor-group-container.active .squiggly-warning, .editor-group-container.active .squiggly-error',
    )
    .first()
    .waitFor();
  await author.press('F8');
  await author.press('ControlOrMeta+.');
  await page.locator('.action-widget .focused', { hasText: 'Move' }).waitFor();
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
});
