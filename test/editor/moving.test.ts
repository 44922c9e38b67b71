import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { DESCRIPTION, json, plugin, SKILL, skillText, stdio } from '../support/plugin';
import { authorIn } from './support';

const PDF = 'skills/pdf/pdf/SKILL.md';
const script = '${PLUGIN_ROOT}/skills/report/run.js';

/** Every file's text and every folder, as they are on disk. */
function onDisk(root) {
  const entries = fs.readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
    const file = path.join(entry.parentPath, entry.name);
    const name = path.relative(root, file).replaceAll('\\', '/');
    return [name, entry.isFile() ? fs.readFileSync(file, 'utf8') : null];
  });
  return Object.fromEntries(entries);
}

const replaced = (files, from, to) => JSON.parse(JSON.stringify(files).replaceAll(from, to));

test('paths follow F2, Move and the Explorer, and one undo restores the disk', async () => {
  const root = plugin({
    [SKILL]: `${skillText()}\n# Steps\n\n[gone](gone.md)\n`,
    'skills/report/run.js': '',
    [PDF]: skillText(`name: pdf\n${DESCRIPTION}`),
    'docs/guide.md': 'Run `skills/report/run.js`, as [this](/skills/report/SKILL.md) says.\n',
    ...stdio({ command: 'node', args: [script] }),
  });
  const author = await authorIn(root, SKILL);
  const { page } = author;
  const keys = async (...all) => {
    for (const key of all) await author.press(key);
  };
  const diskIs = (files) => expect.poll(() => onDisk(root)).toEqual(files);
  const box = page.locator('.rename-box input');
  async function fix(title) {
    const rows = page.locator('.action-widget .monaco-list-row', { hasText: title });
    // The editor has no fixes to show until the file has been checked.
    const isOffered = async () => (await rows.isVisible()) || keys('Escape', 'Mod+.');
    await expect.poll(isOffered, { interval: 1000, timeout: 30_000 }).toBe(true);
    const focused = rows.and(page.locator('.focused'));
    const isChosen = async () => (await focused.isVisible()) || keys('ArrowDown');
    await expect.poll(isChosen, { timeout: 10_000 }).toBe(true);
    await keys('Enter');
  }
  async function isUndone(files) {
    await diskIs(files);
    await expect.poll(() => page.locator('.tab.dirty').count()).toBe(0);
  }
  const start = onDisk(root);
  await page.locator('.squiggly-warning').first().waitFor({ timeout: 30_000 });

  // F2 says what it can rename, and leaves headings to Markdown.
  await author.code('description').click();
  await keys('F2');
  await page.locator('.monaco-editor-overlaymessage', { hasText: 'renames a skill' }).waitFor();
  await keys('Escape', 'Mod+End', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'End', 'F2');
  await expect.poll(() => box.inputValue()).toBe('Steps');
  await keys('Escape');

  await keys('Mod+Home', 'ArrowDown', 'End', 'F2');
  await expect.poll(() => box.inputValue()).toBe('report');
  await box.fill('summary');
  await keys('Enter');
  const renamed = replaced(replaced(start, '/report', '/summary'), ': report', ': summary');
  await diskIs(renamed);
  await page.locator('.monaco-editor[data-uri$="summary/SKILL.md"] .squiggly-warning').waitFor();
  await expect.poll(() => page.locator('.activitybar .badge:visible').count()).toBe(0);
  await author.code('name: summary').click();
  await keys('Mod+z');
  await isUndone(start);

  // Turn off makes pluglens.json, and then changes the entry that decides.
  await author.code('gone.md').click();
  await fix('Turn off');
  await expect.poll(() => onDisk(root)['pluglens.json']).toContain('"off"');
  const [rule] = Object.keys(JSON.parse(onDisk(root)['pluglens.json']).rules);
  await keys('Mod+z');
  await isUndone(start);
  const overrides = [{ files: ['skills/**'], rules: { [rule]: 'error' } }];
  fs.writeFileSync(path.join(root, 'pluglens.json'), json({ overrides }));
  const strict = onDisk(root);
  const squiggle = page.locator('.editor-group-container.active .squiggly-error');
  await squiggle.waitFor();
  await fix('Turn off');
  await diskIs(replaced(strict, 'error', 'off'));
  await squiggle.waitFor({ state: 'detached' });
  await keys('Mod+z');
  await isUndone(strict);

  // This move edits no text, and still is undone from the file.
  await keys('Mod+p');
  await page.locator('.quick-input-widget input').fill(PDF);
  await page.locator('.quick-input-list .monaco-list-row.focused', { hasText: 'pdf' }).waitFor();
  await keys('Enter');
  await author.code('name: pdf').waitFor();
  await keys('Mod+Home');
  await fix('Move to skills/pdf');
  await diskIs(replaced(strict, 'pdf/pdf', 'pdf'));
  await author.code('name: pdf').click();
  await keys('Mod+z');
  await isUndone(strict);

  async function renameInExplorer(from, to, button) {
    const explorer = page.locator('.explorer-folders-view');
    const input = explorer.locator('input');
    // A late refresh of the Explorer closes the box for the name, or selects another file.
    async function rename() {
      await explorer.getByText(from, { exact: true }).click({ timeout: 1000 });
      await page.waitForTimeout(500);
      await keys(process.platform === 'darwin' ? 'Enter' : 'F2');
      if ((await input.inputValue({ timeout: 1000 })) !== from) return keys('Escape');
      await input.fill(to, { timeout: 1000 });
      await keys('Enter');
      return true;
    }
    await expect.poll(rename, { timeout: 30_000 }).toBe(true);
    await page.locator('.notification-toast').getByRole('button', { name: button }).waitFor();
    await keys('Mod+Shift+a');
  }
  await renameInExplorer('run.js', 'main.js', 'Update Paths');
  await diskIs(replaced(strict, 'run.js', 'main.js'));
  await renameInExplorer('report', 'summary', 'Update Name');
  const end = replaced(renamed, 'run.js', 'main.js');
  await diskIs({ ...end, 'pluglens.json': strict['pluglens.json'] });
});
