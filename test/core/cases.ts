// Faults of each kind: a title, the files, the rules found, and what a file holds after the first fix of each.
import { schemaUrl } from '../../server/src/core/spec/agent-plugins';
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

const head = `{\n  "$schema": "${schemaUrl('plugin')}",\n`;
const named = (name) => skillText(`name: ${name}\n${DESCRIPTION}`);
const native = (entry) => ({ '.mcp.json': json({ mcpServers: { notes: entry } }) });

export const CASES: [
  title: string,
  files: object,
  rules: string[],
  fixed?: [file: string, holds: string],
][] = [
  [
    'a missing comma hides nothing after it',
    { 'plugin.json': `${head}  "version": "1.0.0"\n  "name": "Notes"\n}\n` },
    ['json-syntax', 'plugin-name-invalid'],
    ['plugin.json', '"1.0.0",'],
  ],
  [
    'an unclosed text is one finding',
    { 'plugin.json': `${head}  "name": "notes,\n  "version": "1.0.0"\n}\n` },
    ['json-syntax'],
  ],
  ['a comment', { 'plugin.json': `${head}  // ours\n  "name": "notes"\n}\n` }, ['json-syntax']],
  [
    'a comment survives other fixes',
    { 'plugin.json': `${head}  "licence": "MIT", // ours\n  "name": "Notes"\n}\n` },
    ['manifest-unknown-field', 'json-syntax', 'plugin-name-invalid'],
  ],
  ['an empty manifest', { 'plugin.json': '' }, ['json-syntax']],
  ['two missing fields', { 'plugin.json': '{}\n' }, ['schema-missing', 'field-missing']],
  [
    'a misspelt name key',
    manifest({ name: undefined, nmae: 'notes' }),
    ['field-missing'],
    ['plugin.json', '"name": "notes"'],
  ],
  ['a field called constructor', manifest({ constructor: 1 }), ['manifest-unknown-field']],
  [
    'keywords as one text',
    manifest({ keywords: 'a, b' }),
    ['field-type'],
    ['plugin.json', '["a", "b"]'],
  ],
  [
    'a repository object',
    manifest({ repository: { type: 'git', url: 'https://example.com/r' } }),
    ['field-type'],
    ['plugin.json', '"repository": "https://example.com/r"'],
  ],
  [
    "Codex's data at the top",
    manifest({ interface: { displayName: 'Notes' } }),
    ['manifest-unknown-field'],
    ['plugin.json', '"com.openai": {\n      "interface": {\n        "displayName": "Notes"'],
  ],
  [
    'a namespace at the top',
    manifest({ 'com.example.x': { a: 1 }, extensions: { 'org.other': {} } }),
    ['manifest-unknown-field'],
    ['plugin.json', '    "com.example.x": {\n      "a": 1'],
  ],
  [
    'a domain the right way round',
    manifest({ extensions: { 'example.com': {} } }),
    ['extension-namespace'],
    ['plugin.json', '"com.example"'],
  ],
  [
    'inline servers beside others',
    { ...manifest({ mcpServers: { x: { type: 'stdio', command: 'uvx' } } }), ...remote({}) },
    ['manifest-inline-component'],
    ['mcp.json', '"x": {'],
  ],
  ['terms of its own', manifest({ license: 'UNLICENSED' }), []],
  [
    'servers under another key',
    mcp({ mcpServers: undefined, servers: {} }),
    ['field-unknown'],
    ['mcp.json', '"mcpServers"'],
  ],
  [
    'a server at the top',
    mcp({ mcpServers: undefined, notes: { type: 'stdio', command: 'node' } }),
    ['field-unknown'],
    ['mcp.json', '"mcpServers": {\n    "notes": {'],
  ],
  ['snapshot fields in a server', stdio({ status: 'connected' }), ['field-unknown']],
  [
    'transport for type',
    server({ transport: 'stdio', command: 'node' }),
    ['field-unknown'],
    ['mcp.json', '"type": "stdio"'],
  ],
  [
    'no type on an sse address',
    server({ url: 'https://example.com/sse' }),
    ['server-type'],
    ['mcp.json', '"type": "sse"'],
  ],
  ['a server that is a text', server('node x'), ['field-type']],
  [
    'a command as a list',
    stdio({ command: ['npx', '-y', 'x'] }),
    ['field-type'],
    ['mcp.json', '"args": ["-y", "x"]'],
  ],
  [
    'a command line with a Windows path',
    stdio({ command: 'uvx tool C:\\data "a b"', args: ['--last'] }),
    ['command-line'],
    ['mcp.json', '"C:\\\\data",\n        "a b",\n        "--last"'],
  ],
  ['a pipeline', stdio({ command: 'a | b' }), ['command-line']],
  [
    'Windows separators in a command',
    { ...stdio({ command: '.\\bin\\serve' }), 'bin/serve': PROGRAM },
    ['command-path'],
    ['mcp.json', '"./bin/serve"'],
  ],
  [
    'an installed program by its full path',
    stdio({ command: 'C:\\Program Files\\nodejs\\node.exe' }),
    ['command-path'],
    ['mcp.json', '"command": "node"'],
  ],
  ['a relative script that is missing', stdio({ args: ['server.js'] }), ['bundled-path-missing']],
  [
    'a script found from cwd',
    { ...stdio({ args: ['main.js'], cwd: './server' }), 'server/main.js': '' },
    [],
  ],
  [
    'a path after a flag',
    stdio({ args: ['--config=${PLUGIN_ROOT}/a.json'] }),
    ['bundled-path-missing'],
  ],
  [
    'a cwd linked outside',
    { ...stdio({ cwd: './out' }), '../far/a': '', out: { link: '../far' } },
    ['cwd-invalid'],
  ],
  [
    'placeholders of every make',
    stdio({ args: ['%APPDATA%', '$HOME', '${env:X}', '{PLUGIN_DATA}', '${input:key}'] }),
    Array(5).fill('placeholder-literal'),
    ['mcp.json', '"${PLUGIN_DATA}"'],
  ],
  [
    "another client's root in a shell script",
    stdio({
      command: 'bash',
      args: ['-lc', 'cd "$CLAUDE_PLUGIN_ROOT" && run "$HOME" "$PLUGIN_ROOT"'],
    }),
    ['placeholder-literal'],
  ],
  [
    'docker is no shell',
    stdio({ command: 'docker', args: ['run', '-e', 'MODE=${MODE}'] }),
    ['placeholder-literal'],
  ],
  [
    'a variable that the program expands itself',
    stdio({ command: 'npx', args: ['--header', 'X-Team: ${TEAM}'], env: { TEAM: 'finance' } }),
    [],
  ],
  [
    'percent-encoding and OData',
    remote({ url: 'https://example.com/a%20b%C3%A9%2F?$filter=x' }),
    [],
  ],
  [
    'a key after a flag',
    stdio({ command: 'uvx', args: ['--api-key', 'a81f0c2d77e94b1c'] }),
    ['credential-in-package'],
  ],
  [
    'a key in a query',
    remote({ url: 'https://example.com/mcp?apiKey=a81f0c2d77e94b1c' }),
    ['credential-in-package'],
  ],
  [
    'a key in a path',
    remote({ url: 'https://example.com/s/Zm9vYmFyMTIzNDU2Nzg5MGFiY2Rl/mcp' }),
    ['credential-in-package'],
  ],
  [
    'a password in a connection string',
    stdio({ env: { DATABASE_URL: 'postgres://app:s3cr3t@db/app' } }),
    ['credential-in-package'],
  ],
  [
    'stand-ins and settings',
    stdio({
      env: {
        API_KEY: 'YOUR_API_KEY',
        SORT_KEY: 'created2',
        KEY_FILE: 'a1b2c3d4e5',
        TOKEN_LIMIT: '100000000',
      },
    }),
    [],
  ],
  [
    'settings about secrets',
    stdio({
      env: {
        TOKEN_ENCODING: 'cl100k_base',
        SECRETS_BACKEND: 'keychain',
        PASSWORD_POLICY: 'strict',
        AUTH: 'oauth2.1',
      },
    }),
    [],
  ],
  [
    'a generated value under any secret name',
    stdio({ env: { TOKEN_GITHUB: 'Zm9vYmFyMTIzNDU2Nzg5MGFiY2Rl' } }),
    ['credential-in-package'],
  ],
  [
    'three faults in one URL',
    remote({ url: 'http://me@example.com/mcp#x' }),
    Array(3).fill('url-invalid'),
  ],
  [
    'an ignored script',
    { ...stdio({ args: ['${PLUGIN_ROOT}/dist/a.js'] }), 'dist/a.js': '', '.gitignore': 'dist/\n' },
    ['ignored-by-git'],
  ],
  [
    'an ignored link target',
    { ...skill(undefined, '[a](a.log)\n'), 'skills/report/a.log': '', '.gitignore': '*.log\n' },
    ['ignored-by-git'],
  ],
  [
    'a skills folder in another case',
    { 'Skills/report/SKILL.md': skillText() },
    ['file-name-case'],
    [SKILL, 'name: report'],
  ],
  [
    'a dangling skill',
    { 'skills/gone': { link: 'nowhere' }, 'skills/notes.md': { link: 'nowhere' } },
    ['file-unreadable'],
  ],
  [
    'a move takes links from elsewhere along',
    {
      'skills/a/report/SKILL.md': skillText(),
      'README.md': '[r](skills/a/report/SKILL.md#top) `[c](skills/a/report/)`\n',
    },
    ['skill-too-deep'],
    ['README.md', '[r](skills/report/SKILL.md#top) `[c](skills/report/)`'],
  ],
  [
    'a move takes a server path along',
    {
      'skills/a/report/SKILL.md': skillText(),
      'skills/a/report/s.js': '',
      ...stdio({ args: ['${PLUGIN_ROOT}/skills/a/report/s.js'] }),
    },
    ['skill-too-deep'],
    ['mcp.json', '}/skills/report/s.js'],
  ],
  [
    'a folder that cannot be the name',
    { 'skills/My Report/SKILL.md': named('report') },
    ['skill-name-mismatch'],
    [SKILL, 'name: report'],
  ],
  [
    'a name in decomposed accents',
    { 'skills/cafe\u0301/SKILL.md': named('caf\u00e9') },
    ['skill-name-non-ascii'],
  ],
  [
    'unclosed frontmatter',
    { [SKILL]: `---\nname: report\n${DESCRIPTION}\n\n# Steps\n` },
    ['frontmatter-missing'],
    [SKILL, 'report.\n---\n\n# Steps'],
  ],
  [
    'a broken line hides no other fault',
    skill('name: Report\n# ours\ndescription: Use when: asked\n  for a report.'),
    ['skill-name-invalid', 'frontmatter-syntax'],
    [SKILL, '"Use when: asked for a report."'],
  ],
  [
    'two hints in brackets',
    skillWith('argument-hint: [a] [b]'),
    ['skill-field-nonstandard', 'frontmatter-syntax'],
    [SKILL, '"[a] [b]"'],
  ],
  [
    'a leading star',
    skill('name: report\ndescription: *Use* when asked for a report.'),
    ['frontmatter-syntax'],
  ],
  [
    'tabs for indentation',
    skillWith('metadata:\n\towner: finance'),
    ['frontmatter-syntax'],
    [SKILL, '\n  owner'],
  ],
  [
    'a no-break space after the colon',
    skill(`name: report\n${DESCRIPTION.replace(' ', '\u00a0')}`),
    ['frontmatter-syntax'],
    [SKILL, DESCRIPTION],
  ],
  ['no space after the colon', skill(`name:report\n${DESCRIPTION}`), ['frontmatter-syntax']],
  [
    'a misspelt description',
    skill('name: report\ndescripton: Use when asked for a report.'),
    ['skill-field-missing'],
    [SKILL, 'description: Use'],
  ],
  [
    'a description in brackets',
    skill('name: report\ndescription: [Use when asked for a report]'),
    ['skill-field-missing'],
  ],
  [
    'tools as a block list',
    skillWith('allowed-tools:\n  - Read\n  - Grep'),
    ['skill-field-type'],
    [SKILL, 'allowed-tools: Read Grep\n'],
  ],
  ['a comment on purpose', skillWith('license: MIT # see LICENSE'), []],
  [
    'a slogan',
    skill('name: report\ndescription: I can help you with all of your invoices!'),
    ['skill-description-weak'],
  ],
  [
    'a leftover template',
    skill('name: report\ndescription: "TODO: say what it does and when to use it"'),
    ['skill-description-weak'],
  ],
  [
    'a German description',
    skill(
      'name: report\ndescription: Fasst die Rechnungen der Woche zusammen und meldet offene Posten.',
    ),
    [],
  ],
  [
    'images, references and HTML',
    skill(undefined, '![a](a.png) [b][x] <img src="c.png">\n\n[x]: <b c.md>\n'),
    Array(3).fill('link-broken'),
  ],
  [
    'a forgotten subfolder',
    { ...skill(undefined, '[a](./a.md)\n'), 'skills/report/references/a.md': '' },
    ['link-broken'],
    [SKILL, '(./references/a.md)'],
  ],
  [
    'samples and code',
    skill(
      undefined,
      '[a](url) [b](path/to/x.md) [c]({dir}/x.md) <!-- [d](d.md) -->\n\n    [e](e.md)\n\n[^1]: note.md\n',
    ),
    [],
  ],
  [
    'drift in arguments',
    { ...stdio({ command: 'uvx', args: ['a@2'] }), ...native({ command: 'uvx', args: ['a@1'] }) },
    ['drift-server'],
  ],
  [
    'no drift after translating',
    {
      ...stdio({ command: './s', args: ['${PLUGIN_DATA}'] }),
      s: PROGRAM,
      's.cmd': '',
      ...native({ command: '${CLAUDE_PLUGIN_ROOT}/s', args: ['${CLAUDE_PLUGIN_DATA}'] }),
    },
    [],
  ],
  [
    'no drift in a client tag',
    {
      ...remote({ url: 'https://example.com/mcp?client=a' }),
      ...native({ type: 'http', url: 'https://example.com/mcp' }),
    },
    [],
  ],
];
