// Runs one build under the oldest supported Node, Node 22 and the newest, and expects of each what
// the Node that built it gives. To try others, name them: `npm run verify:node -- 20.18.1 24`.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { condaPackage, ROOT } from './editor/setup.mjs';
import { scratchFolder } from './write-files.mjs';

const CLI = path.join(ROOT, 'dist/pluglens.js');
const LIBRARIES = path.join(ROOT, 'dist/lib');
const TIMEOUT = 60_000;

// Every run uses the same place, so that paths in the output are the same.
const work = path.join(scratchFolder(), 'work');

const CALL = ['call', 'invoice-ops', 'invoices', 'query_invoices', '--args', '{"week":"2026-W50"}'];
const SNAPSHOT = ['snapshot', 'invoice-ops', '--check', 'invoice-ops/pluglens.snapshot.json'];

/** In order. Broken frontmatter needs the YAML library, and a link the Markdown one. */
const COMMANDS = [
  { args: ['check', 'broken-plugin', '--verbose'], status: 1, prints: /frontmatter-syntax/ },
  {
    args: ['check', '.', '--format', 'json', '--client', 'codex'],
    status: 1,
    prints: /Template\.md/,
  },
  { args: ['check', 'broken-plugin', '--diff', '--unsafe-fixes'], status: 1, prints: /^@@ /m },
  { args: ['new', 'fresh'], status: 0, prints: /fresh/ },
  { args: ['migrate', 'native'], status: 0, prints: /mcp\.json/ },
  { args: ['check', 'fresh', 'native'], status: 0, prints: /1 skill and 1 server/ },
  { args: [...SNAPSHOT, '--data-dir', 'data'], status: 0, prints: /up to date/ },
  { args: [...CALL, '--data-dir', 'data', '--format', 'json'], status: 0, prints: /INV-101/ },
];

/** How long a call took is the one thing that may differ. */
const DURATION = /"(ms|duration\w*|milliseconds)": [\d.]+/g;

/** The examples, and one of them again as Claude Code lays it out. */
function copyExamples() {
  fs.rmSync(work, { recursive: true, force: true });
  fs.cpSync(path.join(ROOT, 'examples'), work, { recursive: true });
  const native = path.join(work, 'native');
  for (const folder of ['server', 'skills']) {
    fs.cpSync(path.join(work, 'invoice-ops', folder), path.join(native, folder), {
      recursive: true,
    });
  }
  const invoices = { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server/main.mjs'] };
  const manifest = { name: 'native', mcpServers: { invoices } };
  fs.mkdirSync(path.join(native, '.claude-plugin'));
  fs.writeFileSync(path.join(native, '.claude-plugin/plugin.json'), JSON.stringify(manifest));
}

function runCommand(node, { args, status, prints }) {
  const result = spawnSync(node, [CLI, ...args], { cwd: work, encoding: 'utf8', timeout: TIMEOUT });
  const context = `${node} pluglens ${args.join(' ')}\n${result.stdout}${result.stderr}`;
  assert.equal(result.status, status, context);
  assert.match(result.stdout, prints, context);
  return { args, stdout: result.stdout.replace(DURATION, ''), stderr: result.stderr };
}

/** Opens a broken manifest, and asks for its fixes and for completions. */
async function exchange(connection) {
  const root = path.join(work, 'broken-plugin');
  const file = path.join(root, 'plugin.json');
  const uri = pathToFileURL(file).href;
  const published = new Promise((resolve) => {
    connection.onNotification('textDocument/publishDiagnostics', (params) => {
      if (params.uri === uri && params.version === 1) resolve(params.diagnostics);
    });
  });
  connection.onRequest(() => null);
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: null,
    capabilities: {},
    workspaceFolders: [{ uri: pathToFileURL(root).href, name: 'broken-plugin' }],
  });
  await connection.sendNotification('initialized', {});
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'json', version: 1, text: fs.readFileSync(file, 'utf8') },
  });
  const diagnostics = await published;
  const { range } = diagnostics.find(({ code }) => code === 'plugin-name-invalid');
  const fixes = await connection.sendRequest('textDocument/codeAction', {
    textDocument: { uri },
    range,
    context: { diagnostics },
  });
  const completions = await connection.sendRequest('textDocument/completion', {
    textDocument: { uri },
    position: { line: range.start.line, character: 0 },
  });
  assert.ok(fixes.length > 0, 'The language server offered no fix.');
  assert.ok(completions.items.length > 0, 'The language server offered no completion.');
  return { diagnostics, fixes, completions };
}

async function askLanguageServer(node) {
  const child = spawn(node, [CLI, 'lsp', '--stdio'], {
    stdio: ['pipe', 'pipe', 'inherit'],
    timeout: TIMEOUT,
  });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const ended = once(child, 'exit').then(() => {
    throw new Error(`The language server ended before it answered, under ${node}.`);
  });
  try {
    return await Promise.race([exchange(connection), ended]);
  } finally {
    connection.dispose();
    child.kill();
  }
}

async function resultsUnder(node) {
  // Some libraries, such as the one for HTTP, are needed by no example.
  for (const library of fs.readdirSync(LIBRARIES))
    execFileSync(node, [path.join(LIBRARIES, library)]);
  copyExamples();
  const commands = COMMANDS.map((command) => runCommand(node, command));
  return { commands, languageServer: await askLanguageServer(node) };
}

function nodeFrom(spec) {
  const prefix = condaPackage(spec, 'node');
  if (!prefix) throw new Error(`This check needs micromamba, to install ${spec} from conda-forge.`);
  return path.join(prefix, 'bin', 'node');
}

function wantedPackages() {
  const named = process.argv.slice(2);
  if (named.length > 0) return named.map((version) => `nodejs=${version}`);
  const { engines } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  return [`nodejs=${engines.node.replace('>=', '')}`, 'nodejs=22', 'nodejs'];
}

const expected = await resultsUnder(process.execPath);
for (const spec of wantedPackages()) {
  const node = nodeFrom(spec);
  const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim();
  console.log(`Trying Node ${version}`);
  assert.deepEqual(await resultsUnder(node), expected);
  console.log(`ok  Node ${version} gives what ${process.version} gives`);
}
