// A real stdio server that misbehaves in the way that its first argument names.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { createInterface } from 'node:readline';

const [mode, ...rest] = process.argv.slice(2);
const send = (message) =>
  process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const tool = (name, more) => ({
  name,
  description: `Does ${name}.`,
  inputSchema: { type: 'object' },
  ...more,
});
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const started = (pid) =>
  fs.appendFileSync(new URL('started', `file://${process.env.PLUGIN_ROOT}/`), `${pid}\n`);
let tools = process.env.TOOLS ? JSON.parse(process.env.TOOLS) : [tool('echo')];
let pendingCall;

started(process.pid);
if (mode === 'crash') {
  console.error(`\x1b[31mThe ledger is missing\x1b[0m ${process.env.API_KEY ?? ''}`);
  process.exit(3);
}
if (mode === 'stray') console.log('Listening on stdio');
if (mode === 'unfinished') process.stdout.write('Loading...');
if (mode === 'flood') setInterval(() => process.stdout.write('noise\n'.repeat(5000)), 1);
if (mode === 'chatty') fs.writeSync(2, `key is ${process.env.API_KEY}\n`.repeat(2000));
if (mode === 'stubborn' || mode === 'stubborn-hang') {
  process.on('SIGTERM', () => undefined);
  setInterval(() => undefined, 1000);
  started(
    spawn(
      process.execPath,
      ['-e', 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)'],
      { stdio: 'ignore' },
    ).pid,
  );
}

function listTools(params) {
  if (mode === 'pages') return { tools: [], nextCursor: 'again' };
  if (mode === 'many')
    return {
      tools: Array.from({ length: 3000 }, (_, index) => tool(`t${params?.cursor}-${index}`)),
      nextCursor: `${Number(params?.cursor ?? 0) + 1}`,
    };
  if (mode === 'huge') return { tools: [tool('big', { description: 'x'.repeat(17 << 20) })] };
  if (mode === 'paths')
    return {
      tools: [
        tool('where', {
          description: `In ${process.env.PLUGIN_ROOT}/a and ${process.env.PLUGIN_DATA} as ${process.env.API_KEY}`,
        }),
      ],
    };
  return { tools };
}

function call({ name, arguments: args }, id) {
  if (name === 'grow') {
    tools = [...tools, tool('grown')];
    send({ method: 'notifications/tools/list_changed' });
  }
  if (name === 'die') process.exit(7);
  if (name === 'ask' || name === 'hang') {
    pendingCall = id;
    if (name === 'ask')
      send({ id: 'q', method: 'sampling/createMessage', params: { messages: [], maxTokens: 1 } });
    return undefined;
  }
  return args.result ?? text(JSON.stringify({ args: rest, cwd: process.cwd(), env: process.env }));
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === 'q')
    send({ id: pendingCall, result: { ...text('No model answered.'), isError: true } });
  if (
    id === undefined ||
    id === 'q' ||
    /hang$|flood/.test(mode) ||
    (mode === 'no-list' && method === 'tools/list') ||
    (mode === 'deaf' && method === 'server/discover')
  )
    continue;
  if (mode === 'touchy' && method === 'server/discover') process.exit(1);
  if (method === 'initialize')
    send({
      id,
      result: {
        protocolVersion: '2025-11-25',
        capabilities: mode === 'empty' ? {} : { tools: { listChanged: true } },
        serverInfo: { name: 'scripted', version: '1' },
      },
    });
  else if (method === 'tools/list') send({ id, result: listTools(params) });
  else if (method === 'tools/call') {
    const result = call(params, id);
    if (result) send({ id, result });
  } else send({ id, error: { code: -32601, message: 'Method not found' } });
}
