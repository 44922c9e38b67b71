import { describe, expect, test } from 'vitest';
import { REMOTE_KINDS, serve } from '../support/http';
import { editorOn } from '../support/lsp';
import { protectedServer } from '../support/oauth';
import { plugin, remote } from '../support/plugin';

/** The language server, with a host that keeps what it is given and a user who agrees in the browser. */
async function hostFor(entry, clients = []) {
  const root = plugin(remote(entry));
  const editor = await editorOn(root, { host: true });
  let auth;
  editor.connection.onRequest('pluglens/saveAuth', (saved) => void (auth = saved.state));
  editor.connection.onRequest('pluglens/askClient', () => clients.shift() ?? null);
  editor.connection.onRequest('pluglens/authorize', async ({ url }) => {
    const response = await fetch(url, { redirect: 'manual' });
    return new URL(response.headers.get('location')).search;
  });
  return {
    live: async () => (await editor.server('notes')).live,
    log: () => editor.ask('pluglens/log', { root, id: 'notes' }),
    connect: (grant = {}) => editor.connect('notes', { auth, ...grant }),
    signIn: () => editor.connect('notes', { auth, redirectUrl: 'http://127.0.0.1:1/callback' }),
    call: () => editor.ask('pluglens/call', { root, id: 'notes', tool: 'greet', text: '{}' }),
  };
}

describe.each(REMOTE_KINDS)('%s', (_, type, endpoint) => {
  test('a sign-in at the call, then a wider scope, then a refresh', async () => {
    const { url, state, authority } = await protectedServer({
      endpoint: endpoint(),
      listsFreely: true,
      callScope: 'write',
    });
    const host = await hostFor({ type, url });
    await host.connect();
    expect(await host.call()).toMatchObject({
      needsSignIn: true,
      text: expect.stringContaining('needs you to sign in'),
    });
    expect(await host.live()).toMatchObject({ status: 'connected', locked: expect.any(String) });
    expect(authority.seen).toEqual([]);

    expect(await host.signIn()).not.toHaveProperty('locked');
    expect(state.scope).toBe('read');
    expect(await host.call()).toMatchObject({
      needsSignIn: true,
      text: expect.stringContaining('wider scope (HTTP 403): write'),
    });
    await host.signIn();
    expect([state.scope, state.calls]).toEqual(['read write', 0]);
    state.token = 'expired';
    expect(await host.call()).toMatchObject({ ok: true });
    expect([state.logins, state.calls]).toEqual([2, 1]);
  });

  test('a client id that is withheld, wrong, and right', async () => {
    const { url, state } = await protectedServer({
      endpoint: endpoint(),
      client: 'mine:open-sesame',
    });
    const clients = [
      null,
      { id: 'mine', secret: 'mistyped' },
      { id: 'mine', secret: 'open-sesame' },
    ];
    const host = await hostFor({ type, url }, clients);
    expect((await host.signIn()).detail).toContain('give a client id');
    expect((await host.signIn()).detail).toContain('refused the client id or its secret');
    expect(await host.signIn()).toMatchObject({ status: 'connected' });
    state.token = 'expired';
    await host.connect();
    expect(await host.call()).toMatchObject({ ok: true });
    expect(await host.log()).not.toContain('sesame');
  });

  test('a wrong key is told from a missing one', async () => {
    const serveGreet = endpoint();
    const { origin } = await serve((request, response) => {
      if (request.url.includes('.well-known')) return response.writeHead(404).end();
      const key = request.headers['x-api-key'];
      if (key === 'right') return serveGreet(request, response);
      return response.writeHead(key === 'revoked' ? 403 : 401).end();
    });
    const host = await hostFor({ type, url: `${origin}/mcp`, headers: { 'X-Tenant': 'finance' } });
    const withKey = (key) => host.connect({ headers: { 'X-Api-Key': key } });
    expect((await host.connect()).detail).toContain('needs you to sign in');
    expect((await withKey('mistyped')).detail).toBe(
      'The key was refused (HTTP 401). Check the value of X-Api-Key.',
    );
    expect((await withKey('revoked')).detail).toContain('The key was refused (HTTP 403)');
    expect((await host.signIn()).detail).toContain('describes no OAuth authorization server');
    expect(await withKey('right')).toMatchObject({ status: 'connected' });
  });
});
