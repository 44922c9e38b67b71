import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { messageIn, modernEndpoint, serve } from './http';

const json = (response, value, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

/**
 * An MCP server that wants a token, and on another origin the authorization server that issues it.
 * `listsFreely`: only a call needs the token. `callScope`: a call needs this scope besides "read".
 * `client`: the one client that is known, as "id" or "id:secret", in place of dynamic registration.
 */
export async function protectedServer({
  endpoint = modernEndpoint(),
  listsFreely = false,
  callScope = '',
  client = '',
} = {}) {
  const state = {
    token: '',
    issued: 0,
    challenge: '',
    logins: 0,
    scope: '',
    redirects: [],
    calls: 0,
  };
  const handle = async (request, response) => {
    const { origin } = authority;
    const url = new URL(request.url, origin);
    if (url.pathname.includes('oauth-authorization-server')) {
      return json(response, {
        issuer: origin,
        authorization_endpoint: `${pages.origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: client ? undefined : `${origin}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        token_endpoint_auth_methods_supported: ['none', 'client_secret_basic'],
      });
    }
    if (url.pathname === '/register')
      return json(response, { ...JSON.parse(await text(request)), client_id: 'client-1' }, 201);
    if (url.pathname === '/authorize') {
      state.challenge = url.searchParams.get('code_challenge');
      state.logins++;
      state.scope = url.searchParams.get('scope');
      state.redirects.push(url.searchParams.get('redirect_uri'));
      return response
        .writeHead(302, {
          location: `${url.searchParams.get('redirect_uri')}?code=code-1&state=${url.searchParams.get('state')}`,
        })
        .end();
    }
    if (url.pathname !== '/token') return response.writeHead(404).end();
    const form = new URLSearchParams(await text(request));
    const basic = request.headers.authorization?.replace('Basic ', '');
    const caller = basic ? atob(basic) : form.get('client_id');
    if (caller !== (client || 'client-1')) return json(response, { error: 'invalid_client' }, 401);
    const proven =
      form.get('refresh_token') === 'refresh-me' ||
      createHash('sha256')
        .update(form.get('code_verifier') ?? '')
        .digest('base64url') === state.challenge;
    if (!proven) return json(response, { error: 'invalid_grant' }, 400);
    state.token = `granted-${++state.issued}`;
    return json(response, {
      access_token: state.token,
      token_type: 'Bearer',
      refresh_token: 'refresh-me',
    });
  };
  const authority = await serve(handle);
  // code-server takes any page on 127.0.0.1 for a port to forward, and loses its path.
  const pages =
    process.platform === 'linux' ? await serve(handle, undefined, '127.0.0.2') : authority;
  const resource = await serve(async (request, response) => {
    if (request.url.includes('oauth-protected-resource'))
      return json(response, {
        resource: `${resource.origin}/mcp`,
        authorization_servers: [authority.origin],
      });
    const metadata = `resource_metadata="${resource.origin}/.well-known/oauth-protected-resource/mcp"`;
    const refuse = (status, details) =>
      response.writeHead(status, { 'www-authenticate': `Bearer ${details}, ${metadata}` }).end();
    const isCall = (await messageIn(request))?.method === 'tools/call';
    const hasToken = state.token && request.headers.authorization === `Bearer ${state.token}`;
    if (!hasToken && (isCall || !listsFreely)) return refuse(401, 'scope="read"');
    if (isCall && callScope && !state.scope.split(' ').includes(callScope))
      return refuse(403, `error="insufficient_scope", scope="${callScope}"`);
    if (isCall) state.calls++;
    return endpoint(request, response);
  });
  return { state, authority, resource, url: `${resource.origin}/mcp` };
}
