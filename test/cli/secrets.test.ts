import { expect, test } from 'vitest';
import { credentialsIn, findCredentials } from '../../server/src/core/secrets/find';
import { editorOn } from '../support/lsp';
import {
  folder,
  json,
  manifest,
  mcp,
  plugin,
  read,
  run,
  SKILL,
  skill,
  stdio,
} from '../support/plugin';

const MARK = 'Zq7Lm2Zq7';
const ISSUED = `ghp_${'Zq7Lm2'.repeat(6)}`;
const NUMBER = 918273645546;
const LEAK = new RegExp(`${MARK}|${NUMBER}`, 'i');

test.each(
  'PGPASSWORD DBPASS CLIENTSECRET NGROK_AUTHTOKEN SSHPASS MYSQLPWD OPENAIAPIKEY smtppasswd'.split(
    ' ',
  ),
)('%s names a credential', (name) => {
  expect(credentialsIn(name, 'hunter2hunter2')).toEqual([[0, 14]]);
});

test.each(
  'BYPASS COMPASS PROXY_BYPASS GIT_ASKPASS TOKENIZER SECRETARY OLDPWD HOTKEY PGPASSFILE MAXTOKENS nextPageToken'.split(
    ' ',
  ),
)('%s names none', (name) => {
  expect(credentialsIn(name, 'hunter2hunter2')).toEqual([]);
});

test.each([
  [`curl -u me:${MARK} https://example.com`, 1],
  [`["--user", "me:${MARK}"]`, 1],
  ['docker run --user 1000:1000 -u node:node image', 0],
  ['curl -u me:$PASSWORD -u https://example.com', 0],
])('%s holds %d passwords', (text, many) => {
  expect(findCredentials(text).map((stretch) => text.slice(...stretch))).toEqual(
    Array(many).fill(MARK),
  );
});

test('a huge value after a label is one credential', () => {
  expect(findCredentials('token='.repeat(20_000))).toEqual([[6, 120_000]]);
});

/** An issued key is known anywhere, and the others by the name before them. */
const ENTRIES = [
  { command: ISSUED },
  { command: `node --token ${MARK}` },
  { command: `./${ISSUED}`, cwd: ISSUED },
  { type: ISSUED },
  { [ISSUED]: ISSUED },
  { args: `--token ${MARK}` },
  { args: ['--token', MARK, `--api-key=${MARK}`, `\${X:-${ISSUED}}`, `./${ISSUED}.js`] },
  { args: ['--token', NUMBER] },
  { args: ['--token', `\${X:-${MARK}}`, `\${PLUGIN_ROOT}/a?token=${MARK}`] },
  { env: { API_TOKEN: NUMBER } },
  { env: { API_TOKEN: [MARK], DB_PASSWORD: { value: MARK }, DBPASS: [NUMBER] } },
  { env: [`PGPASSWORD=${MARK}`] },
  { env: { A: `\${X:-${ISSUED}}`, B: `\${DBPASS:-${MARK}}`, API_KEY: `\${X:-${MARK}}` } },
  { env: { PGPASSWORD: MARK, [ISSUED]: 1, DSN: `postgres://me:${MARK}@localhost/db` } },
  ...[
    { url: `http://me:${MARK}@example.com/mcp` },
    { url: `example.com/mcp?api_key=${MARK}` },
    { headers: { Authorization: `Bearer ${MARK}`, 'X-Api-Key': NUMBER } },
    { headers: { Authorization: `Bearer \${X:-${MARK}}` } },
  ].map((more) => ({ type: 'http', command: undefined, url: 'https://example.com/', ...more })),
].flatMap((more) => {
  const entry = { type: 'stdio', command: 'node', ...more };
  return entry.type === 'http' ? [entry, { ...entry, type: 'streamable-http' }] : [entry];
});
const mcpServers = Object.fromEntries(ENTRIES.map((entry, index) => [`s${index}`, entry]));
const FIELDS = { description: ISSUED, homepage: ISSUED, keywords: ISSUED, [ISSUED]: ISSUED };
const SKILLS = skill(
  `name: report\ndescription: Use when: ${ISSUED}\n${ISSUED}: 1\nmetadata:\n  api_token: ${NUMBER}`,
  `[a](${ISSUED}.md) [b](/a?token=${MARK})\n`,
);
const planted = () => plugin({ ...manifest(FIELDS), ...mcp({ mcpServers }), ...SKILLS });

test.each([
  'check --verbose --client codex --client claude-code',
  'check --format json',
  'check --format sarif',
  'check --format github',
  'check --diff --unsafe-fixes',
  'snapshot --offline',
])('%s prints no planted secret', (command) => {
  const { stdout, stderr } = run(planted(), command.split(' '));
  expect(stdout + stderr).toContain('******');
  expect((stdout + stderr).split('\n').filter((line) => LEAK.test(line))).toEqual([]);
});

test('a migration prints no planted secret', () => {
  const root = folder({
    '.claude-plugin/plugin.json': json({ name: 'notes', ...FIELDS }),
    '.mcp.json': json({ mcpServers }),
    ...SKILLS,
  });
  const { stdout, stderr } = run(root, ['migrate', '--dry-run']);
  expect(stdout + stderr).toContain('credential');
  expect((stdout + stderr).split('\n').filter((line) => LEAK.test(line))).toEqual([]);
});

test('squiggles, fix titles, hovers and the tree show no planted secret', async () => {
  const root = planted();
  const editor = await editorOn(root);
  const shown = [await editor.ask('pluglens/plugin', { root })];
  for (const file of ['plugin.json', 'mcp.json', SKILL]) {
    const text = read(root, file);
    for (const { index } of text.matchAll(new RegExp(LEAK, 'g'))) {
      const marked = `${text.slice(0, index)}¦${text.slice(index)}`;
      shown.push(await editor.at('hover', file, marked));
      const actions = await editor.at('codeAction', file, marked);
      shown.push(actions?.map(({ title }) => title));
    }
  }
  await editor.settle();
  const texts = JSON.stringify([shown, [...editor.squiggles]], null, 1).split('\n');
  expect(texts.join()).toContain('Put the value in quotes');
  expect(texts.filter((line) => LEAK.test(line))).toEqual([]);
});

test('a fix writes the secret itself, not its mask', () => {
  const root = plugin(stdio({ env: { API_TOKEN: NUMBER } }));
  run(root, ['check', '--fix', '--unsafe-fixes']);
  expect(read(root, 'mcp.json')).toContain(`"API_TOKEN": "${NUMBER}"`);
});

test("a plugin's line is no command under GitHub Actions, and is intact elsewhere", () => {
  const files = skill('name: report\ndescription: Use when: asked', '::error::a\n##[error]b\n');
  const root = plugin({ ...files, ...manifest({ '##[error]c': 1 }) });
  const printed = (args, GITHUB_ACTIONS) => run(root, args, { GITHUB_ACTIONS }).stdout;
  expect(printed(['check', '--diff'], '')).toContain('\n ::error::a\n ##[error]b\n');
  expect(printed(['check', '--diff'], 'true')).toContain('\n : :error::a\n #\\u0023[error]b\n');
  const asJson = ['check', '--format', 'json'];
  expect(printed(asJson, 'true')).not.toContain('##[');
  expect(JSON.parse(printed(asJson, 'true'))).toEqual(JSON.parse(printed(asJson, '')));
  expect(printed(['check', '--format', 'github'], 'true')).toMatch(/^::(error|warning) file=/);
});
