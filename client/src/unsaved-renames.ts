import * as vscode from 'vscode';
import type { TextDocumentEdit, WorkspaceEdit } from 'vscode-languageclient/node';
import { namesOf, tellUnsaved, unsavedFiles } from './apply-edit';
import { movesIn, textEditsIn, uriIn } from './edit-guards';
import { afterMoves, keyOf } from './moves';
import { showError } from './text';

interface Held {
  document: vscode.TextDocument;
  version: number;
  edits: TextDocumentEdit['edits'];
}

async function applyHeld(held: Held[]): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  for (const { document, edits } of held) {
    for (const each of edits) {
      if (!('newText' in each)) continue;
      const { start, end } = each.range;
      const range = new vscode.Range(start.line, start.character, end.line, end.character);
      edit.replace(document.uri, range, each.newText);
    }
  }
  const documents = held.map(({ document }) => document);
  const isCurrent = held.every(
    ({ document, version }) => document.version === version && !document.isClosed,
  );
  const isApplied = isCurrent && (await vscode.workspace.applyEdit(edit));
  if (!isApplied)
    throw new Error(
      `The text changed in the meantime, so the rename left out ${namesOf(documents)}.`,
    );
  tellUnsaved(documents);
}

/**
 * After F2 the editor saves every file in the edit, with whatever the author had typed there. So the edits of
 * unsaved files are held back, and made when the editor starts to move the folder.
 */
export class UnsavedRenames implements vscode.Disposable {
  private waiting?: { move: string; held: Held[] };
  private readonly listening = vscode.workspace.onWillRenameFiles((event) => {
    const { waiting } = this;
    if (!waiting || !event.files.map(keyOf).includes(waiting.move)) return;
    this.waiting = undefined;
    event.waitUntil(applyHeld(waiting.held).catch(showError));
  });

  /** Returns the part of the edit that the editor may apply and save. */
  holdBack(edit: WorkspaceEdit): WorkspaceEdit {
    this.waiting = undefined;
    const moves = movesIn(edit);
    const [move] = moves;
    // A timeout of 0 turns off the notice that a move starts.
    const waitMs = vscode.workspace.getConfiguration('files').get('participants.timeout');
    if (!move || waitMs === 0) return edit;
    const held: Held[] = [];
    const taken = new Set<unknown>();
    for (const document of unsavedFiles()) {
      const place = afterMoves(document.uri, moves);
      const own = textEditsIn(edit).find((each) => uriIn(each) === place);
      if (!own) continue;
      held.push({ document, version: document.version, edits: own.edits });
      taken.add(own);
    }
    if (held.length > 0) this.waiting = { move: keyOf(move), held };
    return { documentChanges: edit.documentChanges?.filter((each) => !taken.has(each)) ?? [] };
  }

  dispose(): void {
    this.listening.dispose();
  }
}
