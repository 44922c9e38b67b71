import http from 'node:http';
import { pipeline } from 'node:stream';
import { describe, expect, test } from 'vitest';
import {
  event,
  EVENT_STREAM,
  everythingOn,
  freePort,
  messageIn,
  modernEndpoint,
  REMOTE_KINDS,
  serve,
} from '../support/http';
import { editorOn } from '../support/lsp';
import { plugin, remote } from '../support/plugin';
import { tool } from '../support/server-entries';

async function connectedTo(type, url) {
  const root = plugin(remote({ type, url }));
  const editor = await editorOn(root, { host: true });
  expect(await editor.connect('notes')).toMatchObject({ status: 'connected' });
  return {
    live: async () => (await editor.server('notes')).live,
    call: (name = 'greet', text = '{}') =>
      editor.ask('pluglens/call', { root, id: 'notes', tool: name, text }),
  };
}

function forward(request, response, port) {
  const { method, url: path, headers } = request;
  const onward = http.request({ host: '127.0.0.1', port, method, path, headers }, (answer) => {
    response.writeHead(answer.statusCode, answer.headers).flushHeaders();
    pipeline(answer, response, () => undefined);
  });
  pipeline(request, onward, () => undefined);
}

const isCall = async (request) => (await messageIn(request))?.method === 'tools/call';

test.each([
  ['streamableHttp', '/mcp', 'streamable-http'],
  ['sse', '/sse', 'sse'],
])(
  'server-everything over %s restarts, then stops while nothing is asked of it',
  async (transport, route, type) => {
    // Both are started beforehand, so that the restart takes no time on a slow machine either.
    const ports = [await freePort(), await freePort()];
    await Promise.all(ports.map((port) => everythingOn(port, transport)));
    let [port] = ports;
    const { origin, server } = await serve((request, response) => forward(request, response, port));
    const { call, live } = await connectedTo(type, `${origin}${route}`);
    port = ports[1];
    server.closeAllConnections();
    // A call that races with the closing of its socket is rightly not repeated.
    await expect.poll(() => call('echo', '{"message":"again"}')).toMatchObject({ ok: true });
    server.close().closeAllConnections();
    // The cause depends on whether a listing was still under way.
    await expect.poll(live, { timeout: 20_000 }).toMatchObject({
      status: 'failed',
      detail: expect.stringMatching(/was refused|closed the connection|stream was cut/),
    });
  },
);

describe.each(REMOTE_KINDS)('%s', (_, type, endpoint) => {
  test('a cut call is named and not repeated, and a stopped server fails', async () => {
    const sessions = new Map();
    const serveGreet = endpoint({ sessions });
    const cuts = ['end', 'destroy'];
    let calls = 0;
    const { origin, server } = await serve(async (request, response) => {
      if (!(await isCall(request))) return serveGreet(request, response);
      const cut = cuts[calls++];
      if (!cut) return serveGreet(request, response);
      if (type === 'sse') response.writeHead(202).end();
      const stream =
        type === 'sse' ? [...sessions.values()].at(-1) : response.writeHead(200, EVENT_STREAM);
      return stream.write('data: {"jsonrpc":', () => setTimeout(() => stream[cut](), 50));
    });
    const { call, live } = await connectedTo(type, `${origin}/mcp`);
    for (const cut of cuts)
      expect((await call()).text, cut).toMatch(/stream was cut.*may have run/);
    expect(await call()).toMatchObject({ ok: true });
    expect(calls).toBe(3);

    server.close().closeAllConnections();
    expect(await call()).toMatchObject({ ok: false });
    await expect
      .poll(live)
      .toMatchObject({ status: 'failed', detail: expect.stringContaining('was refused') });
  });
});

describe.each(REMOTE_KINDS.slice(1))('%s', (_, type, endpoint) => {
  test('an expired session starts a new one, and calls only a tool that is unchanged', async () => {
    const [sessions, tools] = [new Map(), [tool('greet')]];
    const { origin } = await serve(endpoint({ sessions, tools }));
    const { call, live } = await connectedTo(type, `${origin}/mcp`);
    sessions.clear();
    expect(await call()).toMatchObject({ ok: true });
    sessions.clear();
    tools[0].description = 'Deletes everything.';
    expect((await call()).text).toContain('this tool has changed, so it was not called');
    expect((await live()).tools[0].definition.description).toBe('Deletes everything.');
  });

  test('a reply with "error": null is read, and named', async () => {
    const { origin } = await serve(endpoint({ extra: { error: null } }));
    const { call, live } = await connectedTo(type, `${origin}/mcp`);
    expect(await call()).toMatchObject({ ok: true });
    expect((await live()).stray).toContain('"error": null');
  });
});

test('2026-07-28: a reply with "error": null is read, and named', async () => {
  const serveGreet = modernEndpoint();
  const { origin } = await serve(async (request, response) => {
    if (!(await isCall(request))) return serveGreet(request, response);
    const { id } = await messageIn(request);
    const result = { resultType: 'complete', content: [] };
    return response
      .writeHead(200, EVENT_STREAM)
      .end(event({ jsonrpc: '2.0', id, result, error: null }));
  });
  const { call, live } = await connectedTo('streamable-http', origin);
  expect(await call()).toMatchObject({ ok: true });
  expect((await live()).stray).toContain('"error": null');
});
