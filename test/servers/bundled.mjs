// A stdio server to copy into a plugin. It reads its tools once, from a data file beside it.
import fs from 'node:fs';
import { createInterface } from 'node:readline';

const tools = JSON.parse(fs.readFileSync(new URL('tools.json', import.meta.url), 'utf8'));
fs.appendFileSync(`${process.env.PLUGIN_ROOT}/started`, `${process.pid}\n`);

const ANSWERS = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { tools: {} },
    serverInfo: { name: 'bundled', version: '1' },
  }),
  'tools/list': () => ({ tools }),
  'tools/call': (params) => ({ content: [{ type: 'text', text: `Got:${params.arguments.word}` }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const reply = ANSWERS[method]
    ? { result: ANSWERS[method](params) }
    : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}
console.error(`Goodbye:${process.pid}`);
