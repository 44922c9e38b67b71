import { expect, test } from 'vitest';
import { protectedServer } from '../support/oauth';
import { plugin, remote } from '../support/plugin';
import { authorIn } from './support';

test('a call offers Sign In, which asks for a client id once', async () => {
  const { url, state } = await protectedServer({ listsFreely: true, client: 'mine:open-sesame' });
  const author = await authorIn(plugin(remote({ url })), 'mcp.json', { forwardPorts: true });
  const { page } = author;
  const offered = (name) =>
    page.locator('.notifications-toasts').getByRole('button', { name, exact: true });
  await page.locator('.statusbar').getByText('notes loads').waitFor();
  await author.command('Pluglens: Call Tool');
  await author.choose('Connect');
  await page.locator('.codelens-decoration').getByText('Run greet').click();
  await author.choose('Call');
  await offered('Sign In').click();
  const prompt = await page
    .locator('.quick-input-widget', { hasText: 'redirect address' })
    .innerText();
  await author.answer('enter its client id', 'mine');
  await author.answer('The client secret', 'open-sesame');
  await author.choose('Open');
  await offered('Run Again').click();
  await expect.poll(() => state.calls).toBe(1);

  await author.command('Pluglens: Sign Out');
  await author.command('Pluglens: Sign In');
  await author.choose('Open');
  await expect.poll(() => state.issued).toBe(2);
  expect(state.redirects[1]).toBe(state.redirects[0]);
  expect(prompt).toContain(state.redirects[0]);
});
