import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './plugin';

export const EVERYTHING = path.join(
  ROOT,
  'node_modules/@modelcontextprotocol/server-everything/dist/index.js',
);

export const node = (script, ...args) => ({
  type: 'stdio',
  command: 'node',
  args: [path.resolve(ROOT, 'test/servers', script), ...args],
});

export const tool = (name, more = {}) => ({
  name,
  description: `Does ${name}.`,
  inputSchema: { type: 'object' },
  ...more,
});

export const scripted = (mode, tools?) => ({
  ...node('scripted.mjs', mode),
  env: tools && { TOOLS: JSON.stringify(tools) },
});

/** The ids of the processes that scripted servers have started in a plugin. */
export const startedIn = (root) =>
  fs.existsSync(path.join(root, 'started'))
    ? fs.readFileSync(path.join(root, 'started'), 'utf8').trim().split('\n').map(Number)
    : [];
