import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { declaresServers } from '../../../server/src/core/formats/file-roles';
import {
  entriesIn,
  portableEntriesIn,
  type WrittenEntry,
} from '../../../server/src/core/formats/written-entries';
import { savingNow } from '../apply-edit';
import { pathIn } from '../detection';
import type { Engine } from '../engine';
import { showError } from '../text';
import type { Connector } from './connector';
import type { Consents } from './consent';

/** Time for the file watcher to mark servers stale. */
const WATCHER_MS = 700;

/** A native manifest may name any JSON file for its servers. */
const mayHoldServers = (file: string): boolean => file.endsWith('.json');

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
  /** By file. */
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
    if (onDisk === histories.get(file)?.saved) return;
    const isAllowed = ({ id, key, nativeKeys }: WrittenEntry): boolean =>
      [key, ...nativeKeys].some((each) => consents.allows(root, id, each));
    const foreign = [...entriesIn(onDisk), ...portableEntriesIn(onDisk)]
      .filter((entry) => !isAllowed(entry))
      .map(({ id, key }) => ({ id, key, agreed: consents.agreed(root, id) }));
    histories.set(file, { foreign });
  }

  /** Saving a file does not make the author of everything in it: an entry from elsewhere still gets its question. */
  function ownAmong(root: string, entries: WrittenEntry[], { foreign }: History): WrittenEntry[] {
    const unanswered = foreign.filter(({ id, agreed }) => consents.agreed(root, id) === agreed);
    return entries.filter(
      ({ id, key }) => !unanswered.some((entry) => entry.id === id || entry.key === key),
    );
  }

  /** Only what stands in the saved text counts, never a server in a file that it names. Says if it holds any. */
  async function allowOwnEntries(
    root: string,
    file: string,
    text: string,
    history: History,
  ): Promise<boolean> {
    const own = ownAmong(root, entriesIn(text), history);
    const isPortableFile = declaresServers(pathIn(root, file));
    if (isPortableFile) {
      const portable = ownAmong(root, portableEntriesIn(text), history);
      await consents.allow(
        root,
        portable.map(({ id, key }) => [id, key]),
      );
    }
    if (own.length === 0 || !engine.isStarted) return isPortableFile;
    const plugin = await engine.ask('pluglens/plugin', { root });
    const native = (plugin?.servers ?? []).flatMap(({ name, place, entry }): [string, string][] => {
      if (!entry || pathIn(root, place.path) !== pathIn(root, file)) return [];
      const isOwn = own.some(({ id, nativeKeys }) => id === name && nativeKeys.includes(entry.key));
      return isOwn ? [[name, entry.key]] : [];
    });
    // Consent may have been withdrawn in the meantime.
    if (native.length > 0 && consents.trustsEdits(root)) await consents.allow(root, native);
    return isPortableFile || native.length > 0;
  }

  async function afterSave(
    root: string,
    document: vscode.TextDocument,
    byHand: boolean,
  ): Promise<void> {
    const { fileName } = document;
    const text = document.getText();
    const history = histories.get(fileName);
    if (history) history.saved = text;
    if (!byHand) return;
    const holdsServers = history ? await allowOwnEntries(root, fileName, text, history) : false;
    await new Promise((resolve) => setTimeout(resolve, WATCHER_MS));
    if (!engine.isStarted) return;
    const plugin = await engine.ask('pluglens/plugin', { root });
    if (!plugin?.active) return;
    await connector.connect(root, {
      ask: false,
      which: ({ live, changed, stale }) =>
        changed === true || stale === true || (!live && holdsServers),
    });
  }

  return vscode.Disposable.from(
    vscode.workspace.onWillSaveTextDocument(({ document, reason }) => {
      const root = trustedRootOf(document);
      manual.delete(document.fileName);
      if (root === undefined) return;
      if (mayHoldServers(document.fileName)) noteDisk(root, document.fileName);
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
