// Each probe is a plugin whose one server is sound but for one peculiarity.
// It gives a `script` for node or a `program`, its `files`, and perhaps an ending for the server's name.
import fs from 'node:fs';
import { baseFiles } from './probes.mjs';

const SERVER = fs.readFileSync(new URL('tiny-server.mjs', import.meta.url), 'utf8');
const PROGRAM = `#!/usr/bin/env node\n${SERVER}`;

const script = (files) => ({ script: 'server.mjs', files: { 'server.mjs': SERVER, ...files } });
const program = (files) => ({ program: 'run.mjs', files });
const named = (ending) => ({ ...script(), ending });
const importing = (name, files) =>
  script({ 'server.mjs': `import '${name}';\n${SERVER}`, ...files });

export const START_PROBES = {
  'a script': script(),
  'a program': program({ 'run.mjs': { program: PROGRAM } }),
  'a script with Windows line ends': script({ 'server.mjs': PROGRAM.replaceAll('\n', '\r\n') }),
  'a program with Windows line ends': program({
    'run.mjs': { program: PROGRAM.replaceAll('\n', '\r\n') },
  }),
  'a program that is not executable': program({ 'run.mjs': PROGRAM }),
  'a missing script': script({ 'server.mjs': null }),
  'a missing program': program({}),
  'a linked script': script({ 'server.mjs': { link: 'lib/real.mjs' }, 'lib/real.mjs': SERVER }),
  'a linked program': program({
    'run.mjs': { link: 'lib/real.mjs' },
    'lib/real.mjs': { program: PROGRAM },
  }),
  'a script in a linked folder': {
    script: 'bin/server.mjs',
    files: { bin: { link: 'lib' }, 'lib/server.mjs': SERVER },
  },
  'an import from the plugin': importing('./lib/util.mjs', { 'lib/util.mjs': '' }),
  'an import of a package that is not there': importing('invoice-reader'),
  'a name with a space': named(' x'),
  'a name with an accent': named('é'),
  'a name with a plus sign': named('+x'),
  'a name with the punctuation that Codex allows': named('_a:b@c/d.e-f'),
};

/** Claude Code gets a plugin of its own kind, and the others an Agent Plugin. */
export function filesFor(id, name, { script, program, ending = '', files }) {
  const isNative = id === 'claude-code';
  const root = isNative ? '${CLAUDE_PLUGIN_ROOT}' : '${PLUGIN_ROOT}';
  const programRoot = isNative ? root : '.';
  const start = script
    ? { command: 'node', args: [`${root}/${script}`] }
    : { command: `${programRoot}/${program}` };
  const mcpServers = { [name + ending]: { type: 'stdio', ...start } };
  const base = baseFiles(name);
  if (!isNative) {
    const { $schema } = JSON.parse(base['mcp.json']);
    return { ...base, 'mcp.json': JSON.stringify({ $schema, mcpServers }), ...files };
  }
  return {
    '.claude-plugin/plugin.json': JSON.stringify({ name }),
    '.mcp.json': JSON.stringify({ mcpServers }),
    ...files,
  };
}
