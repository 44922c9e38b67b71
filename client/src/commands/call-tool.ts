import path from 'node:path';
import * as vscode from 'vscode';
import { ARGUMENTS_SCHEME, type LiveTool } from '../../../server/src/protocol';
import { hintsOf } from '../capabilities/server-nodes';
import { digest } from '../host/digest';
import { JSON_LANGUAGE } from '../languages';
import { explainRestrictedMode } from '../restricted-mode';
import { line, showError } from '../text';
import { reached, showClearOfWalkthrough } from '../walkthrough';
import { needsConnecting } from './capabilities';
import { offerSignIn } from './credentials';
import { fixtureText, takeEditedFixture, writeFixture } from './fixtures';
import {
  type Call,
  chooseRoot,
  fits,
  nodeOf,
  type Origin,
  pickOne,
  type Services,
} from './services';

/** Tools that have been confirmed in this window, each as it was defined then. */
const confirmed = new Set<string>();

async function toolsOf(
  { engine }: Services,
  root: string,
): Promise<{ id: string; key?: string; tool: LiveTool }[]> {
  const servers = (await engine.ask('pluglens/plugin', { root }))?.servers ?? [];
  return servers.flatMap(({ name: id, entry, live }) =>
    (live?.tools ?? [])
      .filter(({ usable }) => usable)
      .map((tool) => ({ id, key: entry?.key, tool })),
  );
}

export async function callTool(services: Services, origin: Origin): Promise<void> {
  const { engine, connector, drafts } = services;
  if (!vscode.workspace.isTrusted) return void explainRestrictedMode();
  const root = await chooseRoot(services, origin);
  if (root === undefined) return;
  const node = nodeOf(origin);
  const connected = await toolsOf(services, root);
  if (connected.length === 0) await connector.connect(root, { ask: true, which: needsConnecting });
  const offered = await toolsOf(services, root);
  const tools = offered.filter(
    ({ id, tool }) => fits(node?.server, id) && fits(node?.tool, tool.name),
  );
  if (tools.length === 0)
    throw new Error(
      'No connected server of this plugin has a tool. The Capabilities tree says why.',
    );
  const chosen = await pickOne(tools, 'Which tool?', ({ id, tool }) => ({
    label: line(tool.name),
    description: line([id, ...hintsOf(tool)].join(' · ')),
    detail: line(tool.definition.description),
  }));
  if (!chosen) return;
  const call: Call = { root, id: chosen.id, tool: chosen.tool.name, hints: hintsOf(chosen.tool) };
  const uri = drafts.uri(
    `${call.id} ${digest(root, call.id, call.tool).slice(0, 6)}`,
    `${call.tool}.arguments.json`,
  );
  const sample = await engine.ask('pluglens/arguments', { ...call, uri: uri.toString() });
  const known = drafts.about(uri);
  if (known) {
    drafts.describe(uri, { ...known, hints: call.hints });
  } else {
    const fixture = fixtureText(call);
    drafts.put(uri, fixture ?? sample, { ...call, fixture });
  }
  const document = await openArguments(uri);
  await showClearOfWalkthrough(document.uri);
  await takeEditedFixture(services, document, { always: true });
}

async function openArguments(uri: vscode.Uri): Promise<vscode.TextDocument> {
  const document = await vscode.workspace.openTextDocument(uri);
  return vscode.languages.setTextDocumentLanguage(document, JSON_LANGUAGE);
}

async function callAt(
  { drafts }: Services,
  uri = vscode.window.activeTextEditor?.document.uri,
): Promise<{ call: Call; document: vscode.TextDocument }> {
  const call = uri && drafts.about(uri);
  if (!call) throw new Error('Open a tool\'s arguments with "Pluglens: Call Tool…" first.');
  return { call, document: await openArguments(uri) };
}

async function confirm(services: Services, call: Call, hasNewArguments: boolean): Promise<boolean> {
  const tools = await toolsOf(services, call.root);
  const found = tools.find(({ id, tool }) => id === call.id && tool.name === call.tool);
  if (!found) throw new Error(`${call.id} is not connected, or no longer has this tool.`);
  const key = digest(call.root, found.key ?? '', JSON.stringify(found.tool.definition));
  if (confirmed.has(key) && !hasNewArguments) return true;
  const hints = hintsOf(found.tool);
  const warning =
    hints.length > 0
      ? `The tool says of itself: ${hints.join(', ')}.`
      : 'The tool gives no hints, so it may change or delete data.';
  const news = hasNewArguments ? ' The arguments are now those of the edited fixture.' : '';
  const detail = `This is a real call to the server ${line(call.id)}. ${warning}${news}`;
  const answer = await vscode.window.showWarningMessage(
    `Call ${line(call.tool)}?`,
    { modal: true, detail },
    'Call',
  );
  if (answer) confirmed.add(key);
  return answer !== undefined;
}

export async function runTool(services: Services, uri?: vscode.Uri): Promise<void> {
  const { engine, connector, views } = services;
  const { call, document } = await callAt(services, uri);
  // The tab outlasts its server, which a reload or Stop ends.
  await connector.connect(call.root, {
    ask: true,
    which: ({ name, live }) => name === call.id && (!live || live.status === 'failed'),
  });
  const hasNewArguments = await takeEditedFixture(services, document);
  // A restart may have brought a new schema.
  await engine.ask('pluglens/arguments', { ...call, uri: document.uri.toString() });
  const isValid = vscode.languages
    .getDiagnostics(document.uri)
    .every(({ severity }) => severity !== vscode.DiagnosticSeverity.Error);
  if (!isValid) throw new Error('The arguments do not fit the tool. Repair the squiggles first.');
  const isConfirmed = await confirm(services, call, hasNewArguments);
  if (!isConfirmed) return;
  await document.save();
  const { ok, text, images, needsSignIn } = await vscode.window.withProgress(
    {
      location: vscode.ProgressLocation.Notification,
      title: `Calling ${line(call.tool)}`,
      cancellable: true,
    },
    (_, token) => engine.ask('pluglens/call', { ...call, text: document.getText() }, token),
  );
  const folder = path.posix.dirname(document.uri.path).slice(1);
  const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false };
  const result = views.put(
    views.uri(folder, `${call.tool}.result.txt`),
    `${ok ? 'Succeeded' : 'Failed'} at ${new Date().toLocaleTimeString()}\n\n${text}`,
  );
  await vscode.window.showTextDocument(result, beside);
  if (ok) await reached('toolResult');
  if (needsSignIn) offerSignIn(services, call, () => runTool(services, document.uri));
  for (const [index, { extension, base64 }] of images.slice(0, 5).entries()) {
    const image = views.uri(folder, `${call.tool}.image-${index + 1}.${extension}`);
    views.put(image, Buffer.from(base64, 'base64'));
    await vscode.commands.executeCommand('vscode.open', image, beside);
  }
}

export async function saveFixture(services: Services, uri?: vscode.Uri): Promise<void> {
  const { call, document } = await callAt(services, uri);
  await writeFixture(services, call, document);
}

/** Brings a tool's arguments up to date whenever their tab is turned to, or comes back after a reload. */
export function followArguments(services: Services): vscode.Disposable {
  const update = async (editor: vscode.TextEditor | undefined): Promise<void> => {
    if (!editor || !services.drafts.about(editor.document.uri)) return;
    await takeEditedFixture(services, await openArguments(editor.document.uri));
  };
  const listener = (editor: vscode.TextEditor | undefined): void =>
    void update(editor).catch(showError);
  vscode.window.visibleTextEditors.forEach(listener);
  return vscode.window.onDidChangeActiveTextEditor(listener);
}

export function argumentLenses({ drafts }: Services): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider(
    { scheme: ARGUMENTS_SCHEME },
    {
      provideCodeLenses({ uri }) {
        const call = drafts.about(uri);
        if (!call) return undefined;
        const lens = (title: string, command: string): vscode.CodeLens =>
          new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command, arguments: [uri] });
        return [
          lens(`$(play) Run ${line(call.tool, 60)}`, 'pluglens.runTool'),
          lens('Save as Fixture', 'pluglens.saveFixture'),
          lens(call.hints.join(', ') || 'no hints', ''),
        ];
      },
    },
  );
}
