import { expect, test } from 'vitest';
import { modernEndpoint, serve } from '../support/http';
import { editorOn } from '../support/lsp';
import { protectedServer } from '../support/oauth';
import { plugin, remote, run, server, start } from '../support/plugin';
import { scripted } from '../support/server-entries';

const headers = { 'X-Tenant': 'finance', 'Mcp-Session-Id': 'forged' };
const tenantsSeen = ({ seen }) => [...new Set(seen.map((request) => request.headers['x-tenant']))];

test('sign-in end to end, then a refresh, with configured headers for their own origin only', async () => {
  const { url, state, authority, resource } = await protectedServer();
  const root = plugin(remote({ url, headers }));
  const editor = await editorOn(root, { host: true });
  let auth;
  editor.connection.onRequest('pluglens/saveAuth', (saved) => void (auth = saved.state));
  editor.connection.onRequest(
    'pluglens/authorize',
    async (page) =>
      new URL((await fetch(page.url, { redirect: 'manual' })).headers.get('location')).search,
  );

  expect(await editor.connect('notes')).toMatchObject({ status: 'needs-auth' });
  expect(authority.seen).toEqual([]);
  expect(
    await editor.connect('notes', { redirectUrl: 'http://127.0.0.1:1/callback' }),
  ).toMatchObject({ status: 'connected', tools: [{ name: 'greet' }] });
  state.token = 'expired';
  expect(await editor.connect('notes', { auth })).toMatchObject({ status: 'connected' });
  expect([state.logins, auth.tokens.access_token]).toEqual([1, 'granted-2']);
  expect([tenantsSeen(resource), tenantsSeen(authority)]).toEqual([['finance'], [undefined]]);
  expect(resource.seen.map((request) => request.headers['mcp-session-id'])).not.toContain('forged');
  expect(await editor.ask('pluglens/log', { root, id: 'notes' })).not.toMatch(
    /granted-|refresh-me/,
  );
});

test('an answer with another state is refused', async () => {
  const editor = await editorOn(plugin(remote({ url: (await protectedServer()).url })), {
    host: true,
  });
  editor.connection.onRequest('pluglens/saveAuth', () => null);
  editor.connection.onRequest('pluglens/authorize', () => 'code=code-1&state=other');
  expect(
    await editor.connect('notes', { redirectUrl: 'http://127.0.0.1:1/callback' }),
  ).toMatchObject({ status: 'failed', detail: expect.stringContaining('does not belong') });
});

test('neither a redirect nor an sse endpoint takes a request to another origin', async () => {
  const other = await serve(modernEndpoint());
  const redirecting = await serve((_, response) =>
    response.writeHead(307, { location: `${other.origin}/mcp` }).end(),
  );
  const pointing = await serve((_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .write(`event: endpoint\ndata: ${other.origin}/mcp\n\n`),
  );
  for (const entry of [
    { url: redirecting.origin },
    { url: redirecting.origin, type: 'sse' },
    { url: pointing.origin, type: 'sse' },
  ]) {
    expect((await start(plugin(remote({ ...entry, headers })), ['snapshot']).done).status).toBe(1);
  }
  expect([tenantsSeen(redirecting), other.seen]).toEqual([['finance'], []]);
});

test('--header sends a variable, and a mistyped flag is not echoed', async () => {
  const { origin, seen } = await serve(modernEndpoint());
  const root = plugin(remote({ url: origin }));
  expect(
    (
      await start(root, ['snapshot', '--header', 'notes:Authorization=TOKEN'], {
        TOKEN: 'Bearer abc',
      }).done
    ).status,
  ).toBe(0);
  expect(seen[0].headers.authorization).toBe('Bearer abc');
  const { status, stderr } = run(root, ['snapshot', '--header', 'notes:Authorization=Bearer abc']);
  expect([status, stderr.includes('abc')]).toEqual([2, false]);
});

test('the log is bounded, holds the traffic, and masks secrets', async () => {
  const root = plugin(server(scripted('chatty')));
  const editor = await editorOn(root, { host: true });
  await editor.connect('notes', { env: { API_KEY: 'open sesame' } });
  const log = await editor.ask('pluglens/log', { root, id: 'notes' });
  expect(log).toMatch(
    /earlier lines are not kept[^]*stderr key is \*+\n[^]*"tools\/list"[^]*←.*"echo"/,
  );
  expect([log.includes('sesame'), log.split('\n').length <= 502]).toEqual([false, true]);
});
