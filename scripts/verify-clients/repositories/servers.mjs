// Servers in the clients' own formats.
const MANIFESTS = {
  'claude-code': '.claude-plugin/plugin.json',
  codex: '.codex-plugin/plugin.json',
  'copilot-cli': '.github/plugin/plugin.json',
};
// Claude Code keeps one of several plugins' servers that run the same command, so each probe has its own.
const good = { command: 'true', args: ['PROBE'] };
const beside = (other) => JSON.stringify({ mcpServers: { good, other } });

const FILES = [
  ['servers without the wrapper', undefined, JSON.stringify({ good })],
  ['a comment among servers', 'json-syntax', `// Servers\n${beside(good)}`],
  ['a byte order mark before servers', 'json-byte-order-mark', `\uFEFF${beside(good)}`],
  ['servers under another key', 'field-unknown', JSON.stringify({ servers: { good } })],
  ['arguments as text', 'field-type', beside({ command: 'true', args: 'x' })],
  ['a server without a command', 'field-missing', beside({ type: 'stdio' })],
  [
    'a url without a type',
    'server-type',
    beside({ url: 'http://127.0.0.1:9/mcp' }),
    ['claude-code'],
  ],
  [
    'an unknown type',
    'server-type',
    beside({ type: 'bogus', command: 'true' }),
    ['claude-code', 'copilot-cli'],
  ],
  ['a url that is none', 'url-invalid', beside({ type: 'http', url: 'nope' }), ['copilot-cli']],
];

export default FILES.flatMap(([title, rule, text, clients = Object.keys(MANIFESTS)]) =>
  clients.map((client) => ({
    title: `${title} (${client})`,
    rule,
    clients: [client],
    files: {
      [`plugins/notes/${MANIFESTS[client]}`]: JSON.stringify({ name: 'notes', version: '1.0.0' }),
      'plugins/notes/.mcp.json': text.replaceAll('PROBE', title),
    },
  })),
);
