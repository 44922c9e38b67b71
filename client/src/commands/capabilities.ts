import fs from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Place, ServerView } from '../../../server/src/protocol';
import { activePlugin } from '../active-plugin';
import { VIEW } from '../host/connector';
import { holdsAnything } from '../detection';
import { line, showError, tell } from '../text';
import { reached } from '../walkthrough';
import { chooseRoot, fits, nodeOf, type Origin, type Services } from './services';

/** A server that is running as its entry says is left alone. */
export const needsConnecting = ({ live, changed, stale }: ServerView): boolean =>
  !live || live.status === 'failed' || changed === true || stale === true;

/** Opens the tree at a plugin: the given one, or else the active editor's. */
export async function revealPlugin({ engine, tree }: Services, given?: string): Promise<void> {
  await vscode.commands.executeCommand('setContext', 'pluglens.wanted', true);
  await vscode.commands.executeCommand(`${VIEW}.focus`);
  const key = given ?? (await activePlugin(engine))?.key;
  if (key !== undefined) await tree.reveal(key);
}

/** Starts the language server only when the folders hold a plugin. */
async function hasAnyPlugin(engine: Services['engine']): Promise<boolean> {
  if (!engine.isStarted && !(await holdsAnything())) return false;
  const plugins = await engine.ask('pluglens/plugins', {});
  return plugins.length > 0;
}

export async function showCapabilities(services: Services, origin: Origin): Promise<void> {
  const { engine, connector } = services;
  const hasPlugins = await hasAnyPlugin(engine);
  const root = hasPlugins ? await chooseRoot(services, origin) : undefined;
  await revealPlugin(services, root);
  if (root === undefined) return;
  await reached('capabilities');
  // The tree fills in by itself, so the command does not wait for the slowest server.
  connector.connect(root, { ask: true, which: needsConnecting }).catch(showError);
}

export async function refresh({ engine, connector }: Services): Promise<void> {
  await engine.ask('pluglens/rescan', {});
  const plugins = await engine.ask('pluglens/plugins', {});
  const active = plugins.filter((plugin) => plugin.active);
  await Promise.all(
    active.map(({ root }) =>
      connector.connect(root, { ask: true, which: ({ live }) => live !== undefined }),
    ),
  );
}

export async function restart(services: Services, origin: Origin): Promise<void> {
  const root = await chooseRoot(services, origin);
  if (root !== undefined)
    await services.connector.connect(root, {
      ask: true,
      which: ({ name }) => fits(nodeOf(origin)?.server, name),
    });
}

export async function stop({ engine }: Services, origin: Origin): Promise<void> {
  if (engine.isStarted)
    await engine.ask('pluglens/stop', { root: nodeOf(origin)?.root, id: nodeOf(origin)?.server });
}

/** Always a list to choose from, even of one, since these may belong to other workspaces. */
async function offerOtherPlugins(
  { consents }: Services,
  root: string,
): Promise<string | undefined> {
  const others = consents.roots.map((each) => ({ label: line(each, 1000), root: each }));
  const buttons = others.length > 0 ? ['Choose Another Plugin'] : [];
  const answer = await tell(`${line(basename(root))} has no consent to withdraw.`, ...buttons);
  if (!answer) return undefined;
  const picked = await vscode.window.showQuickPick(others, {
    ignoreFocusOut: true,
    placeHolder: "Which plugin's servers should be asked about again?",
  });
  return picked?.root;
}

async function withdraw({ engine, consents, tree }: Services, root: string): Promise<void> {
  await consents.withdraw(root);
  await engine.ask('pluglens/stop', { root });
  tree.refresh();
}

export async function withdrawConsent(services: Services, origin: Origin): Promise<void> {
  const root = await chooseRoot(services, origin);
  if (root === undefined) return;
  const announce = (each: string): void =>
    void vscode.window.setStatusBarMessage(`Consent withdrawn for ${line(each)}`, 5000);
  const hadConsent = services.consents.roots.includes(root);
  // Even without one here: a window in another browser keeps its own answers.
  await withdraw(services, root);
  if (hadConsent) return announce(root);
  const other = await offerOtherPlugins(services, root);
  if (other === undefined) return;
  await withdraw(services, other);
  announce(other);
}

export async function goToSource(
  { tree }: Services,
  { path, range: { start, end } }: Place,
): Promise<void> {
  tree.noteClick(path);
  const uri = vscode.Uri.file(path);
  // A finding can be about a folder or a dangling link, which no editor opens.
  const isFile = await fs.promises.stat(path).then(
    (stats) => stats.isFile(),
    () => false,
  );
  if (isFile)
    await vscode.window.showTextDocument(uri, {
      selection: new vscode.Range(start.line, start.character, end.line, end.character),
      preserveFocus: true,
    });
  else await vscode.commands.executeCommand('revealInExplorer', uri);
}
