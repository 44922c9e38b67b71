import path from 'node:path';
import { test } from 'vitest';
import { git, pluginFiles, repository } from '../support/git';
import { SKILL } from '../support/plugin';
import { authorIn } from './support';

test('git is asked once the workspace is trusted, and again when an index above it changes', async () => {
  const files = { ...pluginFiles('notes'), '.gitignore': 'report\n' };
  const root = path.join(repository(files, [`notes/${SKILL}`]), 'notes');
  const author = await authorIn(root, 'plugin.json', {
    trust: true,
    settings: { 'security.workspace.trust.startupPrompt': 'never' },
  });
  const statusBar = author.page.locator('.statusbar');
  const warning = statusBar.getByLabel(/Warnings: 1/).first();
  await warning.waitFor();
  await statusBar.getByText('Restricted Mode').click();
  await author.page
    .getByRole('button', { name: /^Trust\b/ })
    .first()
    .click();
  await statusBar.getByLabel('No Problems').first().waitFor();
  git(root, 'rm', '--cached', SKILL);
  await warning.waitFor();
});
