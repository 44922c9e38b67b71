import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import * as vscode from 'vscode';
import { entryKey } from '../../../server/src/protocol';
import { savingNow } from '../apply-edit';
import type { Engine } from '../engine';
import { showError } from '../text';
import type { Connector } from './connector';
import type { Consents } from './consent';

/** Time for the file watcher to mark servers stale. */
const WATCHER_MS = 700;

function entriesIn(text: string): [id: string, key: string][] {
  const servers: unknown = (parse(text) as { mcpServers?: unknown } | undefined)?.mcpServers;
  return Object.entries(typeof servers === 'object' ? (servers ?? {}) : {}).map(([id, entry]) => [
    id,
    entryKey(entry),
  ]);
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
  const trustedRootOf = ({ uri }: vscode.TextDocument): string | undefined =>
    consents.roots
      .filter(
        (root) =>
          uri.scheme === 'file' &&
          uri.fsPath.startsWith(root + path.sep) &&
          consents.trustsEdits(root),
      )
      .sort()
      .at(-1);

  function noteDisk(root: string, file: string): void {
    const onDisk = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '') : '';
    if (onDisk === histories.get(root)?.saved) return;
    const foreign = entriesIn(onDisk)
      .filter(([id, key]) => !consents.allows(root, id, key))
      .map(([id, key]) => ({ id, key, agreed: consents.agreed(root, id) }));
    histories.set(root, { foreign });
  }

  async function afterSave(
    root: string,
    document: vscode.TextDocument,
    byHand: boolean,
  ): Promise<void> {
    const history =
      document.fileName === path.join(root, 'mcp.json') ? histories.get(root) : undefined;
    if (history) history.saved = document.getText();
    if (!byHand) return;
    // Saving a file does not make the author of everything in it: an entry from elsewhere still gets its question.
    const unanswered =
      history?.foreign.filter(({ id, agreed }) => consents.agreed(root, id) === agreed) ?? [];
    if (history)
      await consents.allow(
        root,
        entriesIn(document.getText()).filter(
          ([id, key]) => !unanswered.some((entry) => entry.id === id || entry.key === key),
        ),
      );
    await new Promise((resolve) => setTimeout(resolve, WATCHER_MS));
    if (!engine.isStarted || !(await engine.ask('pluglens/plugin', { root }))?.active) return;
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
      if (document.fileName === path.join(root, 'mcp.json')) noteDisk(root, document.fileName);
      if (reason === vscode.TextDocumentSaveReason.Manual && !savingNow.has(document))
        manual.add(document.fileName);
    }),
    vscode.workspace.onDidSaveTextDocument((document) => {
      const root = trustedRootOf(document);
      if (root !== undefined)
        afterSave(root, document, manual.delete(document.fileName)).catch(showError);
    }),
  );
}
