import { execFileSync } from 'node:child_process';
import https from 'node:https';
import net from 'node:net';
import path from 'node:path';
import { expect, test } from 'vitest';
import { freePort, modernEndpoint, serve } from '../support/http';
import { editorOn } from '../support/lsp';
import { folder, isAlive, mcp, plugin, read, remote, server, start } from '../support/plugin';
import { node, scripted, startedIn } from '../support/server-entries';
import { needs } from '../support/system';

const failureOf = async (files, args = [], env = {}) => {
  const root = plugin(files);
  const { status, stderr } = await start(root, ['snapshot', ...args], env).done;
  expect(status).toBe(1);
  await expect.poll(() => startedIn(root).filter(isAlive)).toEqual([]);
  return stderr;
};

test.each([
  [
    { type: 'stdio', command: 'no-such-program' },
    'The command "no-such-program" was not found on the PATH.',
  ],
  [{ type: 'stdio', command: './gone' }, 'The command "./gone" was not found in the plugin.'],
  [{ type: 'stdio', command: './plain' }, 'The command "./plain" is not executable.'],
  [{ type: 'stdio', command: './crlf' }, 'The interpreter of "./crlf" was not found.'],
  [{ ...scripted('plain'), cwd: './gone' }, 'The working folder "./gone" does not exist.'],
  [
    scripted('crash'),
    'The ledger is missing.\nThe server exited with code 3 before it answered the handshake. Its standard error ended with:\n  The ledger is missing',
  ],
  [scripted('unfinished'), 'The server printed "Loading..." on standard output without a line end'],
  [scripted('flood'), 'The server floods its output'],
  [scripted('pages'), 'The pages of tools/list never end'],
  [scripted('many'), "more than Pluglens's limit of 10,000 tools"],
  [scripted('huge'), "over Pluglens's limit of 16 MiB"],
])('stdio failure %# names its cause', async (entry, says) => {
  if (['./plain', './crlf'].includes(entry.command)) needs('POSIX tools');
  expect(
    await failureOf({ ...server(entry), plain: '', crlf: { program: '#!/bin/sh\r\n' } }),
  ).toContain(says);
});

test.each([
  ['stubborn-hang', 'the handshake'],
  ['no-list', 'tools/list'],
])('a %s server times out at %s, and leaves no process', async (mode, step) => {
  expect(await failureOf(server(scripted(mode)), ['--timeout', '3'])).toContain(
    `The server did not answer ${step} within 3 s.`,
  );
});

test('a stray line is quoted and survived', async () => {
  expect(await start(plugin(server(scripted('stray'))), ['snapshot']).done).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"echo"'),
    stderr: expect.stringContaining('printed "Listening on stdio"'),
  });
});

test('a reply with "error": null is understood, and named', async () => {
  const root = plugin(server(node('literal.mjs', 'null-error')));
  expect(await start(root, ['call', '.', 'notes', 'echo']).done).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Got '),
    stderr: expect.stringContaining('JSON-RPC allows only one of the two'),
  });
});

test('a secret that a crashing server prints is masked', async () => {
  expect(
    await failureOf(server(scripted('crash')), ['--env', 'notes:API_KEY'], {
      API_KEY: 'open sesame',
    }),
  ).toContain('The ledger is missing ********');
});

test.each(['streamable-http', 'sse'])(
  'over %s: refused, an HTTP status, sign-in, a hang and a flood',
  async (type) => {
    const failure = async (handle, ...args) =>
      failureOf(remote({ type, url: `${(await serve(handle)).origin}/mcp` }), args);
    expect(await failureOf(remote({ type, url: `http://127.0.0.1:${await freePort()}/` }))).toMatch(
      /The connection to 127\.0\.0\.1:\d+ was refused/,
    );
    expect(await failure((_, response) => response.writeHead(503).end())).toContain(
      'HTTP 503 Service Unavailable at the handshake',
    );
    expect(await failure((_, response) => response.writeHead(404).end())).toContain(
      'HTTP 404 Not Found',
    );
    expect(await failure((_, response) => response.writeHead(401).end())).toContain(
      'needs you to sign in',
    );
    expect(await failure(() => undefined, '--timeout', '1')).toContain(
      'did not answer the handshake within 1 s',
    );
    expect(
      await failure((_, response) =>
        response
          .writeHead(200, { 'content-type': 'text/event-stream' })
          .write(`data: ${'x'.repeat(17 << 20)}`),
      ),
    ).toContain('limit of 16 MiB');
  },
);

async function tlsServer() {
  needs('openssl');
  const keys = folder();
  execFileSync(
    'openssl',
    [
      'req',
      '-x509',
      '-newkey',
      'rsa:2048',
      '-nodes',
      '-keyout',
      'key',
      '-out',
      'cert',
      '-subj',
      '/CN=test',
      '-addext',
      'subjectAltName=IP:127.0.0.1,DNS:mcp.test',
    ],
    { cwd: keys, stdio: 'ignore' },
  );
  const { port } = await serve(modernEndpoint(), (handle) =>
    https.createServer({ key: read(keys, 'key'), cert: read(keys, 'cert') }, handle),
  );
  return { port, trust: { NODE_EXTRA_CA_CERTS: path.join(keys, 'cert') } };
}

test('an unknown certificate is named, and a trusted one works', async () => {
  const { port, trust } = await tlsServer();
  const files = remote({ url: `https://127.0.0.1:${port}/mcp` });
  expect(await failureOf(files)).toMatch(
    /TLS failed for 127\.0\.0\.1:\d+: self.signed certificate/,
  );
  expect(await start(plugin(files), ['snapshot'], trust).done).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test("the proxy is used, from the environment and from the editor's settings", async () => {
  const { port, trust } = await tlsServer();
  const proxy = await serve(() => undefined);
  const asked = [];
  proxy.server.on('connect', (request, socket) => {
    asked.push(request.url);
    const target = net.connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    socket
      .on('error', () => undefined)
      .pipe(target.on('error', () => undefined))
      .pipe(socket);
  });
  const root = plugin(remote({ url: 'https://mcp.test/mcp' }));
  expect(
    await start(root, ['snapshot'], { ...trust, https_proxy: proxy.origin, no_proxy: '' }).done,
  ).toMatchObject({ status: 0, stderr: '' });
  expect(asked.splice(0)).toContain('mcp.test:443');
  expect(
    await (
      await editorOn(root, { host: true })
    ).connect('notes', { network: { proxy: proxy.origin, noProxy: '', strictSSL: false } }),
  ).toMatchObject({ status: 'connected' });
  expect(asked).toContain('mcp.test:443');
});

test.each(['Stop', 'a kill of the language server', 'a kill of the loader'])(
  'no process outlives %s',
  async (how) => {
    needs('process trees');
    if (how.endsWith('loader')) needs('POSIX tools');
    const root = plugin(server(scripted('stubborn')));
    const editor = await editorOn(root, { host: true });
    await editor.connect('notes');
    expect(startedIn(root).filter(isAlive)).toHaveLength(2);
    if (how === 'Stop') await editor.ask('pluglens/stop');
    else if (how.endsWith('server')) editor.child.kill('SIGKILL');
    else
      process.kill(
        Number(execFileSync('ps', ['-o', 'ppid=', '-p', String(startedIn(root)[0])])),
        'SIGKILL',
      );
    await expect.poll(() => startedIn(root).filter(isAlive), { timeout: 10_000 }).toEqual([]);
  },
);

test('servers that hang hold up no other', async () => {
  const hanging = Array.from({ length: 9 }, (_, index) => `hang${index}`);
  const editor = await editorOn(
    plugin(
      mcp({
        mcpServers: {
          ...Object.fromEntries(
            hanging.map((id) => [
              id,
              { type: 'stdio', command: 'node', args: ['-e', 'process.stdin.resume()'] },
            ]),
          ),
          quick: scripted('plain'),
        },
      }),
    ),
    { host: true },
  );
  for (const id of hanging) editor.connect(id, { timeoutMs: 100_000 }).catch(() => undefined);
  await expect.poll(async () => (await editor.server('hang8')).live?.status).toBe('connecting');
  expect(await editor.connect('quick')).toMatchObject({ status: 'connected' });
  expect((await editor.server('hang0')).live).toMatchObject({
    status: 'connecting',
    detail: 'waiting for the handshake',
  });
});
