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

/** Stands for a replacement in a file, by which the editor is seen to apply an edit. */
const signOf = (uri: string, text: string): string => `${uri} ${text}`;

function signsOf(edit: TextDocumentEdit): string[] {
  return edit.edits.flatMap((each) => ('newText' in each ? signOf(uriIn(edit), each.newText) : []));
}

/**
 * After F2 the editor saves every file in the edit, with whatever the author had typed there. So the edits of
 * unsaved files are held back, and made when the editor starts to move the folder or to change another file.
 */
export class UnsavedRenames implements vscode.Disposable {
  private waiting?: { signs: string[]; held: Held[] };
  private readonly listening = vscode.Disposable.from(
    vscode.workspace.onWillRenameFiles((event) => {
      const applying = this.release(event.files.map(keyOf));
      if (applying) event.waitUntil(applying);
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      void this.release(contentChanges.map(({ text }) => signOf(document.uri.toString(), text)));
    }),
  );

  private release(seen: string[]): Promise<void> | undefined {
    const { waiting } = this;
    if (!waiting?.signs.some((sign) => seen.includes(sign))) return undefined;
    this.waiting = undefined;
    return applyHeld(waiting.held).catch(showError);
  }

  /** Returns the part of the edit that the editor may apply and save. */
  holdBack(edit: WorkspaceEdit): WorkspaceEdit {
    this.waiting = undefined;
    const moves = movesIn(edit);
    // A timeout of 0 turns off the notice that a move starts.
    const waitMs = vscode.workspace.getConfiguration('files').get('participants.timeout');
    if (moves.length > 0 && waitMs === 0) return edit;
    const textEdits = textEditsIn(edit);
    const taken = new Map<unknown, Held>();
    for (const document of unsavedFiles()) {
      const place = afterMoves(document.uri, moves);
      const own = textEdits.find((each) => uriIn(each) === place);
      if (own) taken.set(own, { document, version: document.version, edits: own.edits });
    }
    // Something must be left to wait for. The editor does not save an edit of one file.
    if (moves.length === 0 && taken.size === textEdits.length) taken.delete(textEdits[0]);
    if (taken.size === 0) return edit;
    const left = textEdits.filter((each) => !taken.has(each));
    const signs = moves.length > 0 ? moves.map(keyOf) : left.flatMap(signsOf);
    this.waiting = { signs, held: [...taken.values()] };
    return { documentChanges: edit.documentChanges?.filter((each) => !taken.has(each)) ?? [] };
  }

  dispose(): void {
    this.listening.dispose();
  }
}
