// Drives Pluglens's own session through one scenario of the official conformance suite.
import os from 'node:os';
import { sampleOf } from '../../server/src/mcp/arguments';
import { Session } from '../../server/src/mcp/session';

async function main() {
  const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
  const client = context.client_id
    ? { client_id: context.client_id, client_secret: context.client_secret }
    : undefined;
  const grant = {
    dataDir: os.tmpdir(),
    timeoutMs: 15_000,
    env: {},
    headers: {},
    network: {},
    auth: { client },
    redirectUrl: 'http://127.0.0.1:3000/callback',
  };
  // In a browser's place: the suite's sign-in page redirects at once.
  const authorize = async (url) =>
    new URL((await fetch(url, { redirect: 'manual' })).headers.get('location')).search;
  const session = new Session(
    { root: os.tmpdir(), entry: { type: 'streamable-http', url: process.argv.at(-1) }, grant },
    { authorize },
  );
  await session.connect();
  const calls =
    context.toolCalls ??
    session.live.tools
      .filter(({ usable }) => usable)
      .map(({ name, definition }) => ({ name, arguments: sampleOf(definition.inputSchema) }));
  for (const call of calls) await session.call(call.name, call.arguments ?? {});
  console.error(session.log.text());
  await session.close();
  process.exitCode = session.live.status === 'connected' ? 0 : 1;
}

void main();
