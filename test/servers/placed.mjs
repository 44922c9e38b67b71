#!/usr/bin/env node
// A real stdio server that tells its folders and arguments. With CHILD it starts a child that
// would outlive it, and with CHILD=crash it exits at the first call.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const { PLUGIN_ROOT, PLUGIN_DATA, CHILD } = process.env;
const file = path.join(PLUGIN_ROOT, 'data', 'a.csv');
const store = { type: 'string', pattern: '\\d+', default: path.join(PLUGIN_DATA, 'db', 'main') };
const tool = {
  name: 'args',
  description: `Reads ${file}.`,
  inputSchema: { type: 'object', properties: { store } },
};

if (CHILD) {
  // On Windows, Node ends its children with itself unless they are detached. Other runtimes never do.
  const options = { stdio: 'ignore', detached: process.platform === 'win32' };
  const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], options);
  child.unref();
  const line = `${child.pid} ${process.pid} ${new Date().toISOString()}\n`;
  fs.appendFileSync(path.join(PLUGIN_ROOT, 'children'), line);
}
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (id === undefined) continue;
  if (method === 'tools/call' && CHILD === 'crash') process.exit(3);
  const result = {
    initialize: {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {}, resources: {} },
      serverInfo: { name: 'placed', version: '1' },
    },
    'tools/list': { tools: [tool] },
    'resources/list': { resources: [{ name: 'a', uri: pathToFileURL(file).href }] },
    'resources/templates/list': { resourceTemplates: [] },
    'tools/call': { content: [{ type: 'text', text: JSON.stringify(process.argv.slice(2)) }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
