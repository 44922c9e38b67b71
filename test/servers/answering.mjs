// A real stdio server that gives the answers in a JSON file, by method.
// In them, SECRET stands for its variable API_KEY, and "DEEP" for a schema of 20,000 levels.
import fs from 'node:fs';
import { createInterface } from 'node:readline';

const DEEP = `${'{"items":'.repeat(20_000)}{}${'}'.repeat(20_000)}`;
const secret = process.env.API_KEY ?? '';
const answers = {
  initialize: {
    protocolVersion: '2025-11-25',
    capabilities: { tools: {}, prompts: {}, resources: {} },
    serverInfo: { name: 'answering', version: '1' },
  },
  ...JSON.parse(fs.readFileSync(process.argv[2], 'utf8')),
};

console.error(`started with ${secret}\n::error::forged`);
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (id === undefined) continue;
  const result = answers[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'None for SECRET' } };
  const text = JSON.stringify({ jsonrpc: '2.0', id, ...answer });
  console.log(text.replaceAll('SECRET', secret).replaceAll('"DEEP"', DEEP));
}
