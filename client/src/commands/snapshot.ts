import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { type Requests, SNAPSHOT_FILE } from '../../../server/src/protocol';
import { currentText } from '../current-text';
import { digest } from '../host/digest';
import { count, line, plain } from '../text';
import { chooseRoot, type Origin, type Services } from './services';

type Taken = Requests['pluglens/snapshot']['result'];

/** Any file may shape a server's lists, and a watcher misses some, so only a new process is believed. */
async function takeSnapshot(
  { engine, connector }: Services,
  root: string,
  saved?: string,
): Promise<Taken> {
  await engine.ask('pluglens/rescan', {});
  const started = await connector.connect(root, { ask: true, which: () => true });
  return engine.ask('pluglens/snapshot', { root, saved, only: started });
}

export async function saveSnapshot(services: Services, origin: Origin): Promise<void> {
  const root = await chooseRoot(services, origin);
  if (root === undefined) return;
  const { text, failed, unconnected } = await takeSnapshot(services, root);
  const missing = [...failed, ...unconnected];
  // Connecting has said what Restricted Mode holds back.
  if (missing.length > 0 && !vscode.workspace.isTrusted) return;
  if (missing.length > 0)
    throw new Error(
      `The snapshot was not saved, since it would lack the tools of ${line(missing.join(', '))}. The Capabilities tree says why.`,
    );
  const file = await services.engine.ask('pluglens/saveSnapshot', { root, text });
  await vscode.window.showTextDocument(vscode.Uri.file(file));
}

function unsavedFilesIn(root: string): string[] {
  return vscode.workspace.textDocuments
    .filter(({ isDirty, fileName }) => isDirty && fileName.startsWith(root + path.sep))
    .map(({ fileName }) => path.relative(root, fileName));
}

function verdictOf({ changes, failed, unconnected }: Taken): string {
  if (changes.length > 0) return `${count(changes.length, 'change')} since the snapshot.`;
  if (failed.length + unconnected.length > 0) return 'The comparison is incomplete.';
  return 'The snapshot is up to date.';
}

function comparisonText(root: string, taken: Taken): string {
  const list = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');
  const section = (title: string, items: string[]): string =>
    items.length > 0 ? `${title}\n${list(items)}` : '';
  const paragraphs = [
    verdictOf(taken),
    list(taken.changes),
    section('Not compared, as they failed (the tree says why):', taken.failed),
    section('Not compared, as they were not started:', taken.unconnected),
    section('Unsaved, so no server has read these changes:', unsavedFilesIn(root)),
    `${path.join(root, SNAPSHOT_FILE)}\nCompared on ${new Date().toLocaleString()}`,
  ];
  return plain(`${paragraphs.filter(Boolean).join('\n\n')}\n`);
}

export async function compareSnapshot(services: Services, origin: Origin): Promise<void> {
  const { views } = services;
  const root = await chooseRoot(services, origin);
  if (root === undefined) return;
  const file = vscode.Uri.file(path.join(root, SNAPSHOT_FILE));
  if (!fs.existsSync(file.fsPath))
    throw new Error(`The plugin has no ${SNAPSHOT_FILE} yet. "Pluglens: Save Snapshot" writes it.`);
  const taken = await takeSnapshot(services, root, currentText(file.fsPath));
  const folder = `${path.basename(root)} ${digest(root).slice(0, 6)}`;
  const now = views.put(views.uri(folder, 'now.json'), taken.text);
  const report = views.put(views.uri(folder, 'comparison.txt'), comparisonText(root, taken));
  if (taken.changes.length > 0)
    await vscode.commands.executeCommand('vscode.diff', file, now, `${SNAPSHOT_FILE} ↔ now`, {
      preview: false,
    });
  await vscode.window.showTextDocument(report, { preview: false });
}
