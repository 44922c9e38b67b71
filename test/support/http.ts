import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { expect, onTestFinished } from 'vitest';
import { ROOT } from './plugin';
import { EVERYTHING, tool } from './server-entries';

/** A loopback server for one test. `seen` holds each request's address and headers. */
export async function serve(handle, create: any = http.createServer, host = '127.0.0.1') {
  const seen = [];
  const server = create((request, response) => {
    seen.push({ url: request.url, headers: request.headers });
    Promise.resolve(handle(request, response)).catch(() => response.destroy());
  });
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    server,
    seen,
    port: server.address().port,
    origin: `http://${host}:${server.address().port}`,
  };
}

export async function freePort() {
  const { server, port } = await serve(() => undefined);
  await once(server.close(), 'close');
  return port;
}

/** The reference server as a process, once it listens. */
export async function everythingOn(port, transport) {
  const child = spawn(
    process.execPath,
    ['-r', path.join(ROOT, 'test/servers/loopback.cjs'), EVERYTHING, transport],
    { env: { PORT: String(port) }, stdio: 'ignore' },
  );
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect
    .poll(() =>
      fetch(`http://127.0.0.1:${port}/`).then(
        () => true,
        () => false,
      ),
    )
    .toBe(true);
  return child;
}

/** The JSON-RPC message of a POST. Several handlers may ask for it. */
export function messageIn(request) {
  if (request.method === 'POST') request.message ??= json(request);
  return request.message;
}

export const EVENT_STREAM = { 'content-type': 'text/event-stream' };
export const event = (message) => `data: ${JSON.stringify(message)}\n\n`;

/** An endpoint of the handshake era, on either transport. `sessions` maps each session to its sse stream. */
export function legacyEndpoint(
  type,
  { sessions = new Map(), tools = [tool('greet')], extra = {} } = {},
) {
  const results = {
    initialize: {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 'legacy', version: '1.0.0' },
    },
    ping: {},
    'tools/list': { tools },
    'tools/call': { content: [{ type: 'text', text: 'Hello' }] },
  };
  return async (request, response) => {
    const message = await messageIn(request);
    if (!message && type !== 'sse') return response.writeHead(405).end();
    if (!message) {
      const id = randomUUID();
      sessions.set(id, response);
      return response.writeHead(200, EVENT_STREAM).write(`event: endpoint\ndata: /mcp?${id}\n\n`);
    }
    let id = request.headers['mcp-session-id'] ?? request.url.split('?')[1];
    if (!id && message.method === 'initialize') {
      id = randomUUID();
      sessions.set(id, undefined);
    }
    if (!sessions.has(id)) return response.writeHead(id ? 404 : 400).end();
    if (message.id === undefined) return response.writeHead(202).end();
    const reply = { jsonrpc: '2.0', id: message.id, result: results[message.method], ...extra };
    if (type === 'sse') {
      sessions.get(id).write(event(reply));
      return response.writeHead(202).end();
    }
    // A server may choose either form for each reply.
    if (message.method === 'tools/call')
      return response.writeHead(200, EVENT_STREAM).end(event(reply));
    return response
      .writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': id })
      .end(JSON.stringify(reply));
  };
}

/** Each way to reach a remote server: its name, its type in mcp.json, and an endpoint with the tool `greet`. */
export const REMOTE_KINDS: [string, string, (options?) => any][] = [
  ['2026-07-28', 'streamable-http', () => modernEndpoint()],
  ['2025-11-25', 'streamable-http', (options) => legacyEndpoint('streamable-http', options)],
  ['sse', 'sse', (options) => legacyEndpoint('sse', options)],
];

/** A real MCP endpoint that speaks only 2026-07-28. */
export function modernEndpoint() {
  const handler = createMcpHandler(
    () => {
      const server = new McpServer({ name: 'modern', version: '1.0.0' });
      server.registerTool('greet', { description: 'Greets.' }, () => ({
        content: [{ type: 'text', text: 'Hello' }],
      }));
      return server;
    },
    { legacy: 'reject' },
  );
  return async (request, response) => {
    const message = await messageIn(request);
    const body = message && JSON.stringify(message);
    const answer = await handler.fetch(
      new Request(`http://127.0.0.1${request.url}`, {
        method: request.method,
        headers: request.headers,
        body,
      }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    if (answer.body) Readable.fromWeb(answer.body as any).pipe(response);
    else response.end();
  };
}
