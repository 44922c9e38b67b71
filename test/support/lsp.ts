import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { CLI } from './plugin';

/** An editor spells a path with a small drive letter. */
export const editorPath = (file) => URI.file(file).fsPath;

/** The real language server, with a small editor in front of it. Paths are relative to `root`. */
export async function editorOn(
  root,
  { folders = [root], host = false, isRestricted = false, env = {}, watchesOutside = false } = {},
) {
  const child = spawn(process.execPath, [CLI, 'lsp', '--stdio'], {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, ...env },
  });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  onTestFinished(async () => {
    // Lets the last notifications be written.
    if (!child.killed) await connection.sendRequest('shutdown').catch(() => undefined);
    connection.dispose();
    child.kill();
  });
  const uri = (file) => URI.file(path.resolve(root, file)).toString();
  const squiggles = new Map<string, any[]>();
  const [texts, history, applied, errors] = [new Map<string, string>(), [], [], []];
  let version = 0;
  connection.onNotification('textDocument/publishDiagnostics', (params) => {
    const file = path.relative(root, URI.parse(params.uri).fsPath).replaceAll(path.sep, '/');
    history.push(file);
    if (params.diagnostics.length > 0) squiggles.set(file, params.diagnostics);
    else squiggles.delete(file);
  });
  connection.onRequest('client/registerCapability', () => null);
  connection.onRequest('client/unregisterCapability', () => null);
  connection.onRequest('window/showMessageRequest', ({ message }) => void errors.push(message));
  connection.onRequest('workspace/applyEdit', ({ edit }) => ({ applied: applied.push(edit) > 0 }));
  connection.listen();
  const capabilities = {
    workspace: {
      workspaceFolders: true,
      didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: watchesOutside },
    },
  };
  await connection.sendRequest('initialize', {
    processId: process.pid,
    capabilities,
    workspaceFolders: folders.map((each) => ({ uri: uri(each), name: 'folder' })),
    initializationOptions: host ? { jsonLanguage: 'x', isRestricted } : undefined,
  });
  await connection.sendNotification('initialized', {});

  function ask(method, params: any = {}): Promise<any> {
    const spelt = typeof params.root === 'string' ? { root: editorPath(params.root) } : {};
    return connection.sendRequest(method, { ...params, ...spelt });
  }
  const editor = {
    child,
    connection,
    squiggles,
    history,
    applied,
    errors,
    texts,
    uri,
    ask,
    settle: () => ask('pluglens/plugins'),
    async rules() {
      await editor.settle();
      return Object.fromEntries(
        [...squiggles].map(([file, found]) => [file, found.map(({ code }) => code)]),
      );
    },
    type(file, text = fs.readFileSync(path.join(root, file), 'utf8')) {
      const textDocument = { uri: uri(file), version: ++version };
      if (texts.has(file))
        void connection.sendNotification('textDocument/didChange', {
          textDocument,
          contentChanges: [{ text }],
        });
      else
        void connection.sendNotification('textDocument/didOpen', {
          textDocument: { ...textDocument, languageId: 'x', text },
        });
      texts.set(file, text);
    },
    close(file) {
      if (texts.delete(file))
        void connection.sendNotification('textDocument/didClose', {
          textDocument: { uri: uri(file) },
        });
    },
    /** 1 created, 2 changed, 3 deleted. */
    event: (type, ...files) =>
      connection.sendNotification('workspace/didChangeWatchedFiles', {
        changes: files.map((file) => ({ uri: uri(file), type })),
      }),
    /** Types a text in which ¦ marks the cursor, and asks for a feature there. */
    at(method, file, marked, more = {}) {
      editor.type(file, marked.replace('¦', ''));
      const position = TextDocument.create('', '', 0, marked).positionAt(marked.indexOf('¦'));
      return ask(`textDocument/${method}`, {
        textDocument: { uri: uri(file) },
        position,
        range: { start: position, end: position },
        context: { diagnostics: [] },
        ...more,
      });
    },
    after: (file, edits) =>
      TextDocument.applyEdits(TextDocument.create('', '', 0, texts.get(file)), edits),
    server: async (id) =>
      (await ask('pluglens/plugin', { root })).servers.find(({ name }) => name === id),
    async connect(id, grant = {}) {
      const { entry } = await editor.server(id);
      await ask('pluglens/connect', {
        root,
        id,
        key: entry.key,
        grant: {
          dataDir: path.join(root, '..', 'data'),
          timeoutMs: 20_000,
          env: {},
          headers: {},
          network: {},
          ...grant,
        },
      });
      return (await editor.server(id)).live;
    },
  };
  return editor;
}
