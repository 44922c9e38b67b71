import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import * as vscode from 'vscode';
import { declaresServers } from '../../../server/src/core/formats/file-roles';
import { entryKey } from '../../../server/src/protocol';
import { savingNow } from '../apply-edit';
import { pathIn } from '../detection';
import type { Engine } from '../engine';
import { showError } from '../text';
import type { Connector } from './connector';
import type { Consents } from './consent';

/** Time for the file watcher to mark servers stale. */
const WATCHER_MS = 700;

function entriesIn(text: string): [id: string, key: string][] {
  const servers: unknown = (parse(text) as { mcpServers?: unknown } | undefined)?.mcpServers;
  if (typeof servers !== 'object' || servers === null) return [];
  return Object.entries(servers).map(([id, entry]) => [id, entryKey(entry)]);
}

interface History {
  /** What this editor last wrote. Any other text on disk came from elsewhere, such as a branch switch. */
  saved?: string;
  /** Entries that arrived that way without consent, with the consent that their id had then. */
  foreign: { id: string; key: string; agreed?: string }[];
}

/** Reconnects after a manual save, for a plugin whose author trusts their own edits. */
export function followOwnEdits(
  engine: Engine,
  consents: Consents,
  connector: Connector,
): vscode.Disposable {
  const histories = new Map<string, History>();
  const manual = new Set<string>();

  /** The innermost plugin around a document whose author trusts their own edits. */
  function trustedRootOf({ uri }: vscode.TextDocument): string | undefined {
    if (uri.scheme !== 'file') return undefined;
    const around = consents.roots.filter((root) => uri.fsPath.startsWith(root + path.sep));
    const trusted = around.filter((root) => consents.trustsEdits(root));
    return trusted.sort().at(-1);
  }

  function noteDisk(root: string, file: string): void {
    const onDisk = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '') : '';
    if (onDisk === histories.get(root)?.saved) return;
    const foreign = entriesIn(onDisk)
      .filter(([id, key]) => !consents.allows(root, id, key))
      .map(([id, key]) => ({ id, key, agreed: consents.agreed(root, id) }));
    histories.set(root, { foreign });
  }

  /** Saving a file does not make the author of everything in it: an entry from elsewhere still gets its question. */
  async function allowOwnEntries(root: string, text: string, { foreign }: History): Promise<void> {
    const unanswered = foreign.filter(({ id, agreed }) => consents.agreed(root, id) === agreed);
    const isForeign = (id: string, key: string): boolean =>
      unanswered.some((entry) => entry.id === id || entry.key === key);
    const own = entriesIn(text).filter(([id, key]) => !isForeign(id, key));
    await consents.allow(root, own);
  }

  async function afterSave(
    root: string,
    document: vscode.TextDocument,
    byHand: boolean,
  ): Promise<void> {
    const history = declaresServers(pathIn(root, document.fileName))
      ? histories.get(root)
      : undefined;
    if (history) history.saved = document.getText();
    if (!byHand) return;
    if (history) await allowOwnEntries(root, document.getText(), history);
    await new Promise((resolve) => setTimeout(resolve, WATCHER_MS));
    if (!engine.isStarted) return;
    const plugin = await engine.ask('pluglens/plugin', { root });
    if (!plugin?.active) return;
    await connector.connect(root, {
      ask: false,
      which: ({ live, changed, stale }) =>
        changed === true || stale === true || (!live && history !== undefined),
    });
  }

  return vscode.Disposable.from(
    vscode.workspace.onWillSaveTextDocument(({ document, reason }) => {
      const root = trustedRootOf(document);
      manual.delete(document.fileName);
      if (root === undefined) return;
      if (declaresServers(pathIn(root, document.fileName))) noteDisk(root, document.fileName);
      if (reason === vscode.TextDocumentSaveReason.Manual && !savingNow.has(document))
        manual.add(document.fileName);
    }),
    vscode.workspace.onDidSaveTextDocument((document) => {
      const root = trustedRootOf(document);
      if (root === undefined) return;
      const byHand = manual.has(document.fileName);
      manual.delete(document.fileName);
      afterSave(root, document, byHand).catch(showError);
    }),
  );
}
