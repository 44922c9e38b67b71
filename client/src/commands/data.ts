import fs from 'node:fs/promises';
import * as vscode from 'vscode';
import { line } from '../text';
import { choosePlugin, type Origin, type Services } from './services';

export async function openData(services: Services, origin: Origin): Promise<void> {
  const plugin = await choosePlugin(services, origin);
  if (!plugin) return;
  const folder = vscode.Uri.file(services.connector.dataDir(plugin.root));
  await fs.mkdir(folder.fsPath, { recursive: true });
  // A new window works in remote sessions too, where there is no file manager to ask.
  await vscode.commands.executeCommand('vscode.openFolder', folder, {
    forceNewWindow: true,
    noRecentEntry: true,
  });
}

export async function resetData(services: Services, origin: Origin): Promise<void> {
  const plugin = await choosePlugin(services, origin);
  if (!plugin) return;
  const folder = services.connector.dataDir(plugin.root);
  const detail = `This stops its servers and deletes everything in ${line(folder, 1000)}.`;
  const answer = await vscode.window.showWarningMessage(
    `Reset the PLUGIN_DATA of ${line(plugin.name)}?`,
    { modal: true, detail },
    'Delete',
  );
  if (!answer) return;
  await services.engine.ask('pluglens/stop', { root: plugin.root });
  await fs.rm(folder, { recursive: true, force: true });
}
