// A plugin whose ten servers all connect on its author's machine. Eight each hide one trap.
import fs from 'node:fs';
import path from 'node:path';
import { git, repository } from './git';
import { json, manifest, mcp, native, skill } from './plugin';

export const SERVER = `import { createInterface } from 'node:readline';

const ANSWERS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1' },
  }),
  'tools/list': () => ({
    tools: [{ name: 'sum', description: 'Sums up.', inputSchema: { type: 'object' } }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const reply = ANSWERS[method]
    ? { result: ANSWERS[method](params) }
    : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}
`;

const PROGRAM = { program: `#!/usr/bin/env node\n${SERVER}` };
const AT = 'plugins/notes';

const script = (file) => ({ command: 'node', args: [`\${PLUGIN_ROOT}/${file}`] });

/** The same entry in Claude Code's words. */
function forClaudeCode({ command, args = [] }) {
  return {
    command: command.replace(/^\.\//, '${CLAUDE_PLUGIN_ROOT}/'),
    args: args.map((arg) => arg.replace('${PLUGIN_ROOT}', '${CLAUDE_PLUGIN_ROOT}')),
  };
}

/** The files that declare servers for all three clients. */
export function declaring(servers) {
  const each = (convert) =>
    Object.fromEntries(Object.entries(servers).map(([name, entry]) => [name, convert(entry)]));
  return {
    ...native({ name: 'notes' }),
    ...manifest({ name: 'notes' }),
    ...mcp({ mcpServers: each((entry) => ({ type: 'stdio', ...entry })) }),
    '.mcp.json': json({ mcpServers: each(forClaudeCode) }),
  };
}

export const below = (at, files) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [`${at}/${file}`, text]));

export function trappedPlugin() {
  const inPlugin = {
    ...declaring({
      sound: script('servers/sound.mjs'),
      'sound-imports': script('servers/imports.mjs'),
      packages: script('servers/packages.mjs'),
      outside: script('servers/outside.mjs'),
      mode: { command: './servers/mode.mjs' },
      linked: script('servers/linked.mjs'),
      'spaced name': script('servers/spaced.mjs'),
      crlf: { command: './servers/crlf.mjs' },
      shell: { command: './servers/start.sh' },
      home: { command: 'node', args: ['${PLUGIN_ROOT}/servers/sound.mjs', '/home/ann/notes'] },
    }),
    ...skill(),
    'agents/auditor.md': '---\nname: auditor\ndescription: Audits the books.\n---\nAudit.\n',
    'commands/close.md': '---\ndescription: Closes the month.\n---\nClose it.\n',
    'hooks/hooks.json': json({
      hooks: { Stop: [{ hooks: [{ type: 'command', command: 'echo stopped' }] }] },
    }),
    'servers/sound.mjs': SERVER,
    'servers/spaced.mjs': SERVER,
    'servers/imports.mjs': "import './sound.mjs';\n",
    'servers/packages.mjs': "import 'tiny-server';\n",
    'package.json': json({ private: true, dependencies: { 'tiny-server': '1.0.0' } }),
    'node_modules/tiny-server/package.json': json({ name: 'tiny-server', main: 'main.mjs' }),
    'node_modules/tiny-server/main.mjs': SERVER,
    'servers/outside.mjs': "import '../../../shared/server.mjs';\n",
    'servers/mode.mjs': PROGRAM,
    'servers/linked.mjs': { link: 'sound.mjs' },
    'servers/crlf.mjs': PROGRAM,
    'servers/start.sh': { program: '#!/bin/sh\nexec node "$(dirname "$0")/sound.mjs"\n' },
  };
  const top = repository({
    ...below(AT, inPlugin),
    'shared/server.mjs': SERVER,
    '.gitignore': 'node_modules\n',
    '.claude-plugin/marketplace.json': json({
      name: 'finance',
      owner: { name: 'Ann' },
      plugins: [{ name: 'notes', source: `./${AT}` }],
    }),
  });
  git(top, 'config', 'core.fileMode', 'false');
  git(top, 'update-index', '--chmod=-x', `${AT}/servers/mode.mjs`);
  // Every later checkout gets CRLF. The author's file is older than that.
  fs.writeFileSync(path.join(top, '.gitattributes'), 'crlf.mjs text eol=crlf\n');
  git(top, 'add', '.gitattributes');
  return path.join(top, AT);
}
