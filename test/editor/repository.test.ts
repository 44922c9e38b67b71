import path from 'node:path';
import { expect, test } from 'vitest';
import { json, read, ROOT, skillText } from '../support/plugin';
import { CATALOG, catalog, CLAUDE, HOOKS, hooks, repository } from '../support/repository';
import { authorIn } from './support';

test('a repository with a catalog and a native plugin is checked, fixed and renamed where it stands', async () => {
  const root = repository({
    [CATALOG]: catalog(
      { name: 'notes', source: './plugins/notes' },
      { name: 'ledger', source: 'plugins/ledger' },
      { name: 'far', source: { source: 'github', repo: 'acme/far' } },
    ),
    [HOOKS]: hooks('SesionStart'),
    'plugins/ledger/.claude-plugin/plugin.json':
      '{\n  "name": "ledger",\n  "version": "1.0.0",\n}\n',
    '.claude/skills/report/SKILL.md': skillText(),
  });
  const author = await authorIn(root, undefined, { viewport: { width: 1400, height: 900 } });
  const { page, row } = author;
  page.setDefaultTimeout(20_000);
  const keys = async (...all) => {
    for (const key of all) await author.press(key);
  };
  const poll = (look) => expect.poll(look, { timeout: 20_000 });
  const shoot = (name) =>
    page.screenshot({ path: path.join(ROOT, '.vscode-test', `repository-${name}.png`) });
  const status = page.locator('.statusbar');
  const errors = (many) => status.getByLabel(many > 0 ? `Errors: ${many}` : 'No Problems').first();
  const squiggles = page.locator(
    '.editor-group-container.active :is(.squiggly-error, .squiggly-warning)',
  );
  async function openWithOneSquiggle(file) {
    await author.open(file);
    await status.getByText('Agent Plugin JSON').waitFor();
    await poll(() => squiggles.count()).toBe(1);
  }

  // No file is open yet.
  await errors(3).waitFor({ timeout: 30_000 });
  await openWithOneSquiggle('plugins/ledger/.claude-plugin/plugin.json');
  await openWithOneSquiggle(CATALOG);
  await status.getByText('acme installs 1 of 2 entries').waitFor();
  await openWithOneSquiggle(HOOKS);
  await errors(3).waitFor();

  await keys('F8', 'Escape');
  const fix = page.locator('.action-widget .monaco-list-row.focused', { hasText: 'SessionStart' });
  const isOffered = async () => (await fix.isVisible()) || keys('Escape', 'Mod+.');
  await expect.poll(isOffered, { interval: 500, timeout: 20_000 }).toBe(true);
  await keys('Enter');
  await errors(2).waitFor();
  await keys('Mod+z');
  await errors(3).waitFor();

  await author.command('View: Show Pluglens');
  await author.widenSidebar(620);
  await row(/^SesionStart/)
    .and(page.locator('.selected'))
    .waitFor();
  for (const name of [
    /^acme, Claude Code catalog · installs 1 of 2 entries; 1 more remote/,
    /^ledger, .*so Claude Code/,
    /^far, remote/,
    /^notes, Claude Code plugin · loads 1 skill, 1 agent, 1 command and 0 of 1 hook/,
    /^auditor, Audits the notes/,
    /^tidy, Tidies the notes/,
    /loose skills · loads 1 skill/,
  ])
    await row(name).waitFor();
  await row(/^Works in/).click();
  await row(/^Claude Code, loads/).click();
  await row(/^SesionStart, never runs this hook/).waitFor();
  await shoot('tree');

  await row(/^notes, installs/).click();
  await page.locator('.tab.active', { hasText: 'marketplace.json' }).waitFor();
  await row(/^notes, installs/)
    .getByRole('button', { name: 'Go to Plugin' })
    .click();
  const notes = row(/^notes, Claude Code plugin/).and(page.locator('.selected'));
  await notes.getByRole('button', { name: 'Migrate to Agent Plugin' }).waitFor();

  await author.open(CLAUDE);
  await status.getByText('Agent Plugin JSON').waitFor();
  await keys('Mod+Home', 'ArrowDown', 'End', 'ArrowLeft', 'ArrowLeft', 'F2');
  const box = page.locator('.rename-box input');
  await poll(() => box.inputValue()).toBe('notes');
  await box.fill('memos');
  await keys('Enter');
  await poll(() => read(root, CATALOG)).toContain('"name": "memos"');
  await poll(() => read(root, CLAUDE)).toBe(
    json({ name: 'memos', version: '1.0.0', description: 'Keeps notes.' }),
  );
  await row(/^memos, installs/).waitFor();

  await author.code('"version"').click();
  await keys('End', 'Enter');
  await page.keyboard.type('"outputS');
  await page.locator('.suggest-widget').getByText('outputStyles').waitFor();
  await shoot('completion');

  // A rename changes a file with unsaved text, and leaves it for the author to save.
  await keys('Escape', 'Mod+Shift+k', 'Mod+End', 'Space');
  await keys('Mod+Home', 'ArrowDown', 'End', 'ArrowLeft', 'ArrowLeft', 'F2');
  await poll(() => box.inputValue()).toBe('memos');
  await box.fill('jots');
  await keys('Enter');
  await row(/^jots, installs/).waitFor();
  await row(/^jots, Claude Code plugin/).waitFor();
  expect(read(root, CLAUDE)).toContain('"memos"');
});
