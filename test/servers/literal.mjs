// A real stdio server whose tool answers with the request's own text. It saves a file as it ends.
// Its argument: "null-error" to send "error": null, or "on-signal" to outlast its input.
import fs from 'node:fs';
import { createInterface } from 'node:readline';

const [mode] = process.argv.slice(2);
const inRoot = (name) => `${process.env.PLUGIN_ROOT}/${name}`;
const tool = (name) => ({ name, description: 'Echoes.', inputSchema: { type: 'object' } });

function saveSlowly(reason) {
  console.log('Saving');
  setTimeout(() => {
    fs.writeFileSync(inRoot('saved'), reason);
    process.exit();
  }, 200);
}

fs.appendFileSync(inRoot('started'), `${process.pid}\n`);
if (mode === 'on-signal') {
  setInterval(() => undefined, 1000);
  process.on('SIGTERM', () => saveSlowly('SIGTERM'));
}
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (params?.name === 'hang') fs.writeFileSync(inRoot('called'), '');
  if (id === undefined || params?.name === 'hang') continue;
  const result = {
    initialize: {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 'literal', version: '1' },
    },
    'tools/list': { tools: [tool('echo'), tool('hang')] },
    'tools/call': { content: [{ type: 'text', text: `Got ${line}` }] },
  }[method];
  const empty = mode === 'null-error' ? { result: null, error: null } : {};
  const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...empty, ...answer }));
}
if (mode !== 'on-signal') saveSlowly('end of input');
