// Each probe is a plugin with one skill, one server and one peculiarity. `n` is its own name, and that of both parts.
const schema = (kind, version = '1.0.0') =>
  `https://agent-plugins.org/schemas/${version}/${kind}.schema.json`;
const json = (value) => JSON.stringify(value, null, 2);
const DESCRIPTION = 'description: Sums up invoices. Use when asked for a report.';
const WEB = { type: 'streamable-http', url: 'https://example.com/mcp' };

const manifestText = (n, fields) =>
  json({ $schema: schema('plugin'), name: n, version: '1.0.0', ...fields });
const mcpText = (n, entry = WEB, fields = {}) =>
  json({ $schema: schema('mcp'), mcpServers: { [n]: entry }, ...fields });
const skillText = (n, frontmatter = `name: ${n}\n${DESCRIPTION}`) =>
  `---\n${frontmatter}\n---\n\nRead the invoices.\n`;

export const baseFiles = (n) => ({
  'plugin.json': manifestText(n),
  'mcp.json': mcpText(n),
  [`skills/${n}/SKILL.md`]: skillText(n),
});

const manifest = (fields) => (n) => ({ 'plugin.json': manifestText(n, fields) });
const rewrite = (file, change) => (n) => ({
  [file.replace('*', n)]: change(baseFiles(n)[file.replace('*', n)], n),
});
const mcp = (fields) => (n) => ({ 'mcp.json': mcpText(n, WEB, fields) });
const server = (entry) => (n) => ({ 'mcp.json': mcpText(n, entry) });
const stdio = (fields) => server({ type: 'stdio', command: 'true', ...fields });
const remote = (fields) => server({ ...WEB, ...fields });
const skillFile = (change) => rewrite('skills/*/SKILL.md', change);
const described = (text) => skillFile((_, n) => skillText(n, `name: ${n}\n${text}`));
const extra = (lines) => described(`${DESCRIPTION}\n${lines}`);
const moved = (place) => (n) => ({ [`skills/${n}/SKILL.md`]: null, ...place(n) });
const named = (suffix) =>
  moved((n) => ({ [`skills/${n}${suffix}/SKILL.md`]: skillText(n + suffix) }));
const bom = (text) => `\uFEFF${text}`;
const comment = (text) => text.replace('{', '{ // note');
const trailingComma = (text) => text.replace(/\n}$/, ',\n}');

export const PROBES = {
  'a valid plugin': () => ({}),
  'manifest: an unknown field': manifest({ colour: 'red' }),
  'manifest: extensions as a text': manifest({ extensions: 'x' }),
  'manifest: a namespace that is no object': manifest({ extensions: { 'com.example.x': 1 } }),
  'manifest: an illegal name': (n) => manifest({ name: `${n}_X` })(n),
  'manifest: two hyphens in the name': (n) => manifest({ name: `${n}--x` })(n),
  'manifest: a space in the name': (n) => manifest({ name: `${n} x` })(n),
  'manifest: no name': manifest({ name: undefined }),
  'manifest: a numeric version': manifest({ version: 2 }),
  'manifest: a null description': manifest({ description: null }),
  'manifest: author as a text': manifest({ author: 'Finance' }),
  'manifest: an unknown author field': manifest({ author: { team: 'x' } }),
  'manifest: a free-form version': manifest({ version: 'spring' }),
  'manifest: no $schema': manifest({ $schema: undefined }),
  'manifest: the 1.1.0 draft': (n) => ({
    ...manifest({ $schema: schema('plugin', '1.1.0') })(n),
    'mcp.json': null,
  }),
  'manifest and mcp.json: the 1.1.0 draft': (n) => ({
    ...manifest({ $schema: schema('plugin', '1.1.0') })(n),
    ...mcp({ $schema: schema('mcp', '1.1.0') })(n),
  }),
  'manifest: the draft, beside a 1.0.0 mcp.json': manifest({ $schema: schema('plugin', '1.1.0') }),
  'manifest: an unknown version': manifest({ $schema: schema('plugin', '9.0.0') }),
  'manifest: a comment': rewrite('plugin.json', comment),
  'manifest: a trailing comma': rewrite('plugin.json', trailingComma),
  'manifest: a byte order mark': rewrite('plugin.json', bom),
  'manifest: a repeated key': rewrite('plugin.json', (text) =>
    text.replace('"version"', '"version": "0.1.0", "version"'),
  ),
  'mcp.json: no $schema': mcp({ $schema: undefined }),
  'mcp.json: another version': mcp({ $schema: schema('mcp', '1.1.0') }),
  "mcp.json: the manifest's schema": mcp({ $schema: schema('plugin') }),
  'mcp.json: an extra field': mcp({ inputs: [] }),
  'mcp.json: a comment': rewrite('mcp.json', comment),
  'mcp.json: a trailing comma': rewrite('mcp.json', trailingComma),
  'mcp.json: a byte order mark': rewrite('mcp.json', bom),
  'server: stdio': stdio({ args: ['${PLUGIN_ROOT}'], cwd: '${PLUGIN_DATA}' }),
  'server: sse': remote({ type: 'sse' }),
  'server: no type': remote({ type: undefined }),
  'server: type http': remote({ type: 'http' }),
  'server: an unknown type': remote({ type: 'ws' }),
  'server: an unknown field': stdio({ timeout: 5 }),
  'server: no command': stdio({ command: undefined }),
  'server: a numeric variable': stdio({ env: { PORT: 1 } }),
  'server: a reserved variable': stdio({ env: { PLUGIN_ROOT: 'x' } }),
  'server: a host variable': stdio({ env: { A: '${HOME}' } }),
  'server: a command line': stdio({ command: 'true now' }),
  'server: a command line with a path': stdio({ command: 'true bin/x' }),
  'server: a missing command': stdio({ command: './gone' }),
  'server: an absolute command': stdio({ command: '/bin/true' }),
  'server: a command above the root': stdio({ command: '../true' }),
  'server: a command that climbs out': stdio({ command: './a/../../true' }),
  'server: a placeholder in the command': stdio({ command: '${PLUGIN_ROOT}/x' }),
  'server: cwd as a dot': stdio({ cwd: '.' }),
  'server: cwd outside': stdio({ cwd: './../x' }),
  'server: a missing cwd': stdio({ cwd: './gone' }),
  'server: plain http': remote({ url: 'http://example.com/mcp' }),
  'server: http on loopback': remote({ url: 'http://127.0.0.1:9/mcp' }),
  'server: a relative url': remote({ url: '/mcp' }),
  'server: user information': remote({ url: 'https://me@example.com/mcp' }),
  'server: a fragment': remote({ url: 'https://example.com/mcp#x' }),
  'server: a repeated header': remote({ headers: { 'X-A': 'a', 'x-a': 'b' } }),
  'server: a bad header name': remote({ headers: { 'X A': 'a' } }),
  'server: a line break in a header': remote({ headers: { 'X-A': 'a\nb' } }),
  'server: an Authorization header': remote({ headers: { Authorization: 'public' } }),
  'skill: Windows line ends': skillFile((text) => text.replaceAll('\n', '\r\n')),
  'skill: a byte order mark': skillFile(bom),
  'skill: no frontmatter': skillFile(() => 'Read the invoices.\n'),
  'skill: a blank first line': skillFile((text) => `\n${text}`),
  'skill: unclosed frontmatter': skillFile((text) => text.replace('\n---\n', '\n')),
  'skill: broken YAML': extra('metadata: {a: "b'),
  'skill: broken indentation': extra('metadata:\n    a: b\n  c: d'),
  'skill: an unquoted colon': described('description: Use when: asked for a report'),
  'skill: two hints in brackets': extra('argument-hint: [a] [b]'),
  'skill: a repeated description': extra(DESCRIPTION),
  'skill: a repeated optional key': extra('license: MIT\nlicense: MIT'),
  'skill: repeated metadata': extra('metadata:\n  a: b\nmetadata:\n  c: d'),
  'skill: no name': skillFile((_, n) => skillText(n, DESCRIPTION)),
  'skill: no description': described('license: MIT'),
  'skill: an empty description': described('description: ""'),
  'skill: a description as a list': described('description: [a, b]'),
  'skill: a description of 1,025': described(`description: ${'x'.repeat(1025)}`),
  'skill: a description of 600 emoji': described(`description: ${'🧾'.repeat(600)}`),
  'skill: a long compatibility note': extra(`compatibility: ${'x'.repeat(501)}`),
  'skill: an unknown field': extra('colour: red'),
  'skill: a hint as a list': extra('argument-hint: [x]'),
  'skill: tools as a list': extra('allowed-tools: [Read, Grep]'),
  'skill: a number in metadata': extra('metadata:\n  version: 1.10'),
  'skill: nested metadata': extra('metadata:\n  a:\n    b: c'),
  'skill: metadata as a text': extra('metadata: x'),
  'skill: a name unlike its folder': skillFile((_, n) => skillText(`${n}-other`)),
  'skill: an upper-case name': named('-X'),
  'skill: an underscore in the name': named('_x'),
  'skill: a period in the name': named('.x'),
  'skill: a space in the name': named(' x'),
  'skill: a name of over 64': named('x'.repeat(64)),
  'skill: a non-ASCII name': named('é'),
  'skill: over 8,000 bytes': skillFile((text) => text + 'More.\n'.repeat(2000)),
  'skill: too deep': moved((n) => ({ [`skills/group/${n}/SKILL.md`]: skillText(n) })),
  'skill: directly in skills/': moved((n) => ({ 'skills/SKILL.md': skillText(n) })),
  'skill: a lower-case file name': moved((n) => ({ [`skills/${n}/skill.md`]: skillText(n) })),
  'mcp: linked inside the plugin': (n) => ({
    'servers.json': mcpText(n),
    'mcp.json': { link: 'servers.json' },
  }),
  'skill: a dangling link': (n) => ({ [`skills/${n}/SKILL.md`]: { link: 'gone.md' } }),
  'skill: not UTF-8': skillFile((text) => Buffer.from(`${text}Résumé\n`, 'latin1')),
  'skill: linked inside the plugin': moved((n) => ({
    [`lib/${n}/SKILL.md`]: skillText(n),
    [`skills/${n}`]: { link: `../lib/${n}` },
  })),
};
