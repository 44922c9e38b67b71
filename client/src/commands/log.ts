import path from 'node:path';
import * as vscode from 'vscode';
import { digest } from '../host/consent';
import { chooseServer, type Origin, type Services } from './services';

const FOLLOW_MS = 1000;
const followed = new Set<string>();

function hasTab(uri: vscode.Uri): boolean {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  return tabs.some(
    ({ input }) => input instanceof vscode.TabInputText && input.uri.path === uri.path,
  );
}

/** Opens a server's log, and keeps it current for as long as it has a tab. */
export async function showLog(services: Services, origin: Origin): Promise<void> {
  const { engine, views } = services;
  const server = await chooseServer(services, origin);
  if (!server) return;
  const { root, name: id } = server;
  const uri = views.uri(`${path.basename(root)} ${digest(root, id).slice(0, 4)}`, `${id}.log`);
  const update = async (): Promise<vscode.Uri> =>
    views.put(uri, await engine.ask('pluglens/log', { root, id }));
  await vscode.window.showTextDocument(await update(), { preview: false });
  if (followed.has(uri.path)) return;
  followed.add(uri.path);
  const timer = setInterval(() => {
    if (hasTab(uri)) {
      update().catch(() => undefined);
      return;
    }
    followed.delete(uri.path);
    clearInterval(timer);
  }, FOLLOW_MS);
}
