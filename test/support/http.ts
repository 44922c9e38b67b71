import { once } from 'node:events';
import http from 'node:http';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { onTestFinished } from 'vitest';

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
    const body = request.method === 'POST' ? await buffer(request) : undefined;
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
