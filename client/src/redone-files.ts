import fs from 'node:fs';
import * as vscode from 'vscode';
import { CreateFile, type WorkspaceEdit } from 'vscode-languageclient/node';
import { saveInOrder } from './apply-edit';
import { comparable } from './current-text';
import { textEditsIn, uriIn } from './edit-guards';
import { showError } from './text';

/** A redo creates a file empty on disk, with its text in an unsaved buffer. This saves that text. */
export class RedoneFiles implements vscode.Disposable {
  /** What our edits wrote into the files that they created, by URI. */
  private readonly texts = new Map<string, string>();
  /** Those of them that have gone since, as by an undo. */
  private readonly removed = new Set<string>();
  private readonly listening = vscode.Disposable.from(
    vscode.workspace.onDidDeleteFiles(({ files }) => {
      const ours = files.map((uri) => uri.toString()).filter((uri) => this.texts.has(uri));
      for (const uri of ours) this.removed.add(uri);
    }),
    vscode.workspace.onDidOpenTextDocument((document) => this.saveIfRedone(document)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => this.saveIfRedone(document)),
  );

  remember(edit: WorkspaceEdit): void {
    const created = (edit.documentChanges ?? [])
      .filter((change) => CreateFile.is(change))
      .map(({ uri }) => vscode.Uri.parse(uri).toString());
    for (const change of textEditsIn(edit)) {
      const uri = uriIn(change);
      if (!created.includes(uri)) continue;
      const text = change.edits.map((each) => ('newText' in each ? each.newText : '')).join('');
      this.texts.set(uri, comparable(text));
      this.removed.delete(uri);
    }
  }

  private saveIfRedone(document: vscode.TextDocument): void {
    const uri = document.uri.toString();
    if (!this.removed.has(uri) || !document.isDirty) return;
    if (comparable(document.getText()) !== this.texts.get(uri)) return;
    if (fs.statSync(document.uri.fsPath, { throwIfNoEntry: false })?.size !== 0) return;
    this.removed.delete(uri);
    saveInOrder([document]).catch(showError);
  }

  dispose(): void {
    this.listening.dispose();
  }
}
