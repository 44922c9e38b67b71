import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { SNAPSHOT_FILE } from '../../../server/src/protocol';
import { count, line, tell } from '../text';
import { needsConnecting } from './capabilities';
import { chooseRoot, type Origin, type Services } from './services';

export async function saveSnapshot(services: Services, origin: Origin): Promise<void> {
  const root = await chooseRoot(services, origin);
  if (root === undefined) return;
  await services.connector.connect(root, { ask: true, which: needsConnecting });
  const { text, failed, unconnected } = await services.engine.ask('pluglens/snapshot', { root });
  const missing = [...failed, ...unconnected];
  if (missing.length > 0)
    throw new Error(
      `The snapshot was not saved, since it would lack the tools of ${line(missing.join(', '))}. The Capabilities tree says why.`,
    );
  const file = await services.engine.ask('pluglens/saveSnapshot', { root, text });
  await vscode.window.showTextDocument(vscode.Uri.file(file));
}

function comparisonText(changes: string[], unconnected: string[]): string {
  const verdict =
    changes.length === 0
      ? 'The snapshot is up to date.'
      : `${count(changes.length, 'change')}: ${line(changes.join('; '), 600)}.`;
  if (unconnected.length === 0) return verdict;
  return `${verdict} Not connected, so not compared: ${line(unconnected.join(', '))}.`;
}

export async function compareSnapshot(services: Services, origin: Origin): Promise<void> {
  const root = await chooseRoot(services, origin);
  if (root === undefined) return;
  const file = vscode.Uri.file(path.join(root, SNAPSHOT_FILE));
  if (!fs.existsSync(file.fsPath))
    throw new Error(`The plugin has no ${SNAPSHOT_FILE} yet. "Pluglens: Save Snapshot" writes it.`);
  await services.connector.connect(root, { ask: true, which: needsConnecting });
  const saved = (await vscode.workspace.openTextDocument(file)).getText();
  const { text, changes, unconnected } = await services.engine.ask('pluglens/snapshot', {
    root,
    saved,
  });
  const now = services.views.put(services.views.uri(path.basename(root), 'now.json'), text);
  await vscode.commands.executeCommand('vscode.diff', file, now, `${SNAPSHOT_FILE} ↔ now`);
  void tell(comparisonText(changes, unconnected));
}
