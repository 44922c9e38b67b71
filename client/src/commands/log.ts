import path from 'node:path';
import * as vscode from 'vscode';
import type { Target } from '../../../server/src/protocol';
import { digest } from '../host/digest';
import { chooseServer, type Origin, type Services } from './services';

const FOLLOW_MS = 1000;
const NO_LOG = 'The server has not been started in this window, so it has no log.\n';
const followed = new Set<string>();

/** A log from before a reload stays until its server runs again. */
async function update({ engine, views }: Services, uri: vscode.Uri, server: Target): Promise<void> {
  const text = engine.isStarted ? await engine.ask('pluglens/log', server) : null;
  if (text !== null || !views.has(uri)) views.put(uri, text ?? NO_LOG, server);
}

/** Keeps a log current for as long as it has a tab. */
function follow(services: Services, uri: vscode.Uri, server: Target): void {
  if (followed.has(uri.path)) return;
  followed.add(uri.path);
  const timer = setInterval(() => {
    if (services.views.hasTab(uri)) {
      update(services, uri, server).catch(() => undefined);
      return;
    }
    followed.delete(uri.path);
    clearInterval(timer);
  }, FOLLOW_MS);
}

export function followRestoredLogs(services: Services): void {
  for (const uri of services.views.shown) {
    const server = services.views.about(uri);
    if (server) follow(services, uri, server);
  }
}

export async function showLog(services: Services, origin: Origin): Promise<void> {
  const server = await chooseServer(services, origin);
  if (!server) return;
  const { root, name: id } = server;
  const folder = `${path.basename(root)} ${digest(root, id).slice(0, 6)}`;
  const uri = services.views.uri(folder, `${id}.log`);
  await update(services, uri, { root, id });
  const document = await vscode.workspace.openTextDocument(uri);
  const end = new vscode.Position(document.lineCount - 1, 0);
  await vscode.window.showTextDocument(document, {
    preview: false,
    selection: new vscode.Range(end, end),
  });
  follow(services, uri, { root, id });
}
