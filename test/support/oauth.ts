import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { modernEndpoint, serve } from './http';

const json = (response, value, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

/** An MCP server that wants a token, and on another origin the authorization server that issues it. */
export async function protectedServer() {
  const state = { token: '', issued: 0, challenge: '', logins: 0 };
  const handle = async (request, response) => {
    const { origin } = authority;
    const url = new URL(request.url, origin);
    if (url.pathname.includes('oauth-authorization-server')) {
      return json(response, {
        issuer: origin,
        authorization_endpoint: `${pages.origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        token_endpoint_auth_methods_supported: ['none'],
      });
    }
    if (url.pathname === '/register')
      return json(response, { ...JSON.parse(await text(request)), client_id: 'client-1' }, 201);
    if (url.pathname === '/authorize') {
      state.challenge = url.searchParams.get('code_challenge');
      state.logins++;
      return response
        .writeHead(302, {
          location: `${url.searchParams.get('redirect_uri')}?code=code-1&state=${url.searchParams.get('state')}`,
        })
        .end();
    }
    if (url.pathname !== '/token') return response.writeHead(404).end();
    const form = new URLSearchParams(await text(request));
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
  const endpoint = modernEndpoint();
  const resource = await serve((request, response) => {
    if (request.url.includes('oauth-protected-resource'))
      return json(response, {
        resource: `${resource.origin}/mcp`,
        authorization_servers: [authority.origin],
      });
    if (state.token && request.headers.authorization === `Bearer ${state.token}`)
      return endpoint(request, response);
    return response
      .writeHead(401, {
        'www-authenticate': `Bearer resource_metadata="${resource.origin}/.well-known/oauth-protected-resource/mcp"`,
      })
      .end();
  });
  return { state, authority, resource, url: `${resource.origin}/mcp` };
}
