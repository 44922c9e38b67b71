// Inputs that reach the messages and fixes which the examples and cases.ts do not.
// What each must give is in snapshots/.
import {
  DESCRIPTION,
  json,
  manifest,
  mcp,
  PROGRAM,
  remote,
  server,
  SKILL,
  skill,
  skillText,
  skillWith,
  stdio,
} from '../support/plugin';

type Cases = Record<string, object>;

const schema = (kind, version = '1.0.0') =>
  `https://agent-plugins.org/schemas/${version}/${kind}.schema.json`;
const manifestWith = (lines) => ({
  'plugin.json': `{\n  "$schema": "${schema('plugin')}",\n  "name": "notes",\n  ${lines}\n}\n`,
});
const native = (mcpServers) => ({ '.mcp.json': json({ mcpServers }) });
const named = (name) => skillText(`name: ${name}\n${DESCRIPTION}`);
const described = (text) => skill(`name: report\ndescription: ${text}`);
const toolWith = (properties) => ({
  'tools/list': json([
    { name: 'search', description: 'Finds notes.', inputSchema: { type: 'object', properties } },
  ]),
});
const HTTP = { type: 'http', url: 'https://example.com/mcp' };
const NEEDS_TOKEN = { ...HTTP, headers: { Authorization: 'Bearer ${TOKEN}' } };

const JSON_FILES: Cases = {
  'single quotes': manifestWith(`"version": '1.0.0'`),
  'a code fence': { 'plugin.json': `\`\`\`json\n${manifest()['plugin.json']}\`\`\`\n` },
  'a no-break space in JSON': manifestWith('"version":\u00a0"1.0.0"'),
  'a trailing comma': manifestWith('"version": "1.0.0",'),
  'a key repeated with the same value': manifestWith('"name": "notes"'),
  'an inner key repeated': manifestWith('"author": { "name": "A", "name": "B" }'),
  'a manifest in Latin-1': {
    'plugin.json': Buffer.from(manifestWith('"description": "café"')['plugin.json'], 'latin1'),
  },
  'a misspelt $schema': manifest({ $schema: undefined, schema: schema('plugin') }),
  'a misspelt $schema in mcp.json': mcp({ $schema: undefined, schema: schema('mcp') }),
  "mcp.json's $schema in the manifest": manifest({ $schema: schema('mcp') }),
  'a $schema that is a number': manifest({ $schema: 1 }),
  'a version that does not exist': manifest({ $schema: schema('plugin', '2.0.0') }),
  'a version that does not exist in mcp.json': mcp({ $schema: schema('mcp', '2.0.0') }),
  "the manifest's $schema in mcp.json": mcp({ $schema: schema('plugin') }),
  'the draft in both files': {
    ...manifest({ $schema: schema('plugin', '1.1.0') }),
    ...mcp({ $schema: schema('mcp', '1.1.0') }),
  },
};

const MANIFESTS: Cases = {
  'a version that is a number': manifest({ version: 1 }),
  'a description that is true': manifest({ description: true }),
  'a null field': manifest({ homepage: null }),
  'an author with only a name and a site': manifest({ author: 'Notes Team (https://example.com)' }),
  'an author that is an address': manifest({ author: 'notes@example.com' }),
  'an author that is an empty list': manifest({ author: [] }),
  'a repository with a directory': manifest({
    repository: { url: 'https://example.com/r', directory: 'notes' },
  }),
  'a comment inside a value of the wrong type': manifestWith(
    '"repository": { "url": "https://example.com/r" /* ours */ }',
  ),
  'a namespace that holds a text': manifest({ extensions: { 'com.example': 'x' } }),
  'a namespace like no other': manifest({ extensions: { mine: {} } }),
  'a name without a letter to keep': manifest({ name: '!!!' }),
  'an empty plugin name': manifest({ name: '' }),
  'keywords that are a number': manifest({ keywords: 1 }),
  'a version in words': manifest({ version: 'latest' }),
  'a licence in lower case': manifest({ license: 'mit' }),
  'inline agents': manifest({ agents: ['./agents/a.md'] }),
  'inline hooks': manifest({ hooks: './hooks.json' }),
  'servers given as a path': manifest({ mcpServers: './servers.json' }),
  'hooks that nothing reads': { 'hooks/hooks.json': '{}' },
  'hooks that an extension names': {
    ...manifest({ extensions: { 'com.openai': { hooks: './hooks/hooks.json' } } }),
    'hooks/hooks.json': '{}',
  },
};

const SERVERS: Cases = {
  'no mcpServers': mcp({ mcpServers: undefined }),
  'a server beside mcpServers': mcp({ notes: { type: 'stdio', command: 'node' } }),
  'an unknown field in an sse server': remote({ type: 'sse', colour: 'red' }),
  'an unknown field in an author': manifest({ author: { name: 'Notes Team', colour: 'red' } }),
  'a type that is a number': server({ type: 1 }),
  'an empty server': server({}),
  'arguments as one text': stdio({ args: '--port "80 80"' }),
  'a command as a list of one': stdio({ command: ['node'] }),
  'a command as a list beside arguments': stdio({ command: ['npx', '-y'], args: ['x'] }),
  'a command line beside no arguments': stdio({ command: 'npx notes', args: [] }),
  'an empty command': stdio({ command: '' }),
  'a command above the plugin': stdio({ command: '../serve' }),
  'a command that climbs out': stdio({ command: './../serve' }),
  'a bundled command that is missing': stdio({ command: './serve' }),
  'a script with Windows separators': {
    ...stdio({ args: ['${PLUGIN_ROOT}/server\\main.js'] }),
    'server/main.js': '',
  },
  'a common program beside a usual PATH': stdio({ env: { PATH: '/usr/bin:/bin' } }),
  'a cwd above the data folder': stdio({ cwd: '${PLUGIN_DATA}/..' }),
  'a cwd on one machine': stdio({ cwd: '/srv/notes' }),
  'a host variable as a whole value': stdio({ env: { REGION: '${REGION}' } }),
  'a URL without a scheme': remote({ url: 'example.com/mcp' }),
  'a URL that is a placeholder': remote({ url: '${NOTES_URL}' }),
  'an empty fragment': remote({ url: 'https://example.com/mcp#' }),
  'a placeholder in a URL': remote({ url: 'https://example.com/${TEAM}/mcp' }),
  'a placeholder in a header': remote({ headers: NEEDS_TOKEN.headers }),
  'a header twice': remote({ headers: { 'X-Team': 'a', 'x-team': 'b' } }),
  'a line break in a header': remote({ headers: { 'X-Team': 'a\nb' } }),
};

const NATIVE_FILES: Cases = {
  'another name in a native manifest': { '.claude-plugin/plugin.json': json({ name: 'other' }) },
  'native servers without a portable form': native({ notes: NEEDS_TOKEN }),
  'native servers of which one is portable': native({ notes: NEEDS_TOKEN, open: HTTP }),
  'drift by a server without a portable form': { ...mcp({}), ...native({ notes: NEEDS_TOKEN }) },
  'drift from a command line': {
    ...stdio({ command: 'uvx' }),
    ...native({ notes: { command: 'npx notes' } }),
  },
  'drift in transport': { ...stdio({}), ...native({ notes: HTTP }) },
  'drift in an address': {
    ...remote({ url: 'https://example.com/v2' }),
    ...native({ notes: HTTP }),
  },
  'drift in arguments that only mcp.json has': {
    ...stdio({ command: './serve', args: ['${PLUGIN_DATA}'] }),
    ...native({ notes: { command: 'serve' } }),
    serve: PROGRAM,
  },
  'drift in arguments that only the native file has': {
    ...stdio({ command: 'uvx' }),
    ...native({ notes: { command: 'uvx', args: ['a'] } }),
  },
  "drift from Gemini's file": {
    ...stdio({ command: './serve' }),
    'gemini-extension.json': json({ name: 'notes', mcpServers: { notes: { command: 'uvx' } } }),
    serve: PROGRAM,
  },
};

const SKILLS: Cases = {
  'no frontmatter at all': { [SKILL]: '# Report\n\nSums up invoices.\n' },
  'an empty name': skill(`name:\n${DESCRIPTION}`),
  'an empty description': described('""'),
  'a description of two words': described('Makes reports.'),
  'a description without an occasion': described(
    'Sums up the invoices of the week and the totals of each customer.',
  ),
  'a description that starts with a quotation': described(
    '"Report" means: use when asked for one.',
  ),
  'a description cut by a comment': described('Use when asked for report # 1 of the week'),
  'a description twice': skillWith('description: Use when asked for a monthly report.'),
  'metadata as a text': skillWith('metadata: finance'),
  'nested metadata': skillWith('metadata:\n  owner:\n    team: finance'),
  'an empty licence': skillWith('license:'),
  'a hint as a block list': skillWith('argument-hint:\n  - week'),
  'a misspelt client field': skillWith('argument_hint: week'),
  'a long name': { [`skills/${'a'.repeat(65)}/SKILL.md`]: named('a'.repeat(65)) },
  'a skill name without a letter to keep': { 'skills/___/SKILL.md': named('___') },
  'a name in another script': { 'skills/報告/SKILL.md': named('報告') },
  'a body of few lines and many words': skill(undefined, `${'word '.repeat(6000)}\n`),
  'a long body with blank lines': skill(undefined, 'Step.\n\n'.repeat(300)),
  'a skill directly in skills/ with an illegal name': { 'skills/SKILL.md': named('My Report') },
  'a skill directly in skills/ without a name': { 'skills/SKILL.md': skillText(DESCRIPTION) },
  'a deep skill whose place is taken': { ...skill(), 'skills/a/report/SKILL.md': skillText() },
  'a link to a dangling link': {
    ...skill(undefined, '[a](a.md)\n'),
    'skills/report/a.md': { link: 'nowhere' },
  },
};

const TOOLS: Cases = {
  'a header name with a space': toolWith({ a: { type: 'string', 'x-mcp-header': 'A B' } }),
  'a header inside a list': toolWith({
    a: { type: 'array', items: { type: 'string', 'x-mcp-header': 'A' } },
  }),
  'one header on two parameters': toolWith({
    a: { type: 'string', 'x-mcp-header': 'Team' },
    b: { type: 'string', 'x-mcp-header': 'team' },
  }),
  'a header key inside a default': toolWith({
    a: { type: 'object', default: { 'x-mcp-header': 1 } },
  }),
};

export const WORDING_CASES = [JSON_FILES, MANIFESTS, SERVERS, NATIVE_FILES, SKILLS, TOOLS].flatMap(
  (cases) => Object.entries(cases),
);
