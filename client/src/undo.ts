// One undo takes back a whole edit of ours, on disk too.
import fs from 'node:fs';
import * as vscode from 'vscode';
import type { WorkspaceEdit } from 'vscode-languageclient/node';
import { save, saveInOrder, unsavedFiles } from './apply-edit';
import { comparable } from './current-text';
import { movesIn, textEditsIn, uriIn } from './edit-guards';
import { afterMoves, keyOf, type Move, reversed } from './moves';
import { RedoneFiles } from './redone-files';
import { showError } from './text';

const MOST_REMEMBERED = 20;
/** An undo reaches its files one by one. */
const QUIET_MS = 200;
/** A file that has moved back gets its unsaved text later, in a change that is not marked as an undo. */
const AFTER_MOVE_MS = 10_000;

/** How things were before an edit, or before its undo. */
interface State {
  /** The moves that led away from it. */
  moves: Move[];
  /** What was on disk, by URI. */
  texts: Map<string, string>;
}

function stateBefore(moves: Move[], uris: string[]): State {
  const texts = new Map<string, string>();
  for (const uri of uris) {
    const file = vscode.Uri.parse(uri).fsPath;
    if (fs.existsSync(file)) texts.set(uri, comparable(fs.readFileSync(file, 'utf8')));
  }
  return { moves, texts };
}

/** The unsaved documents that are as they were in a state. None while its files have yet to move back. */
function returnedTo({ moves, texts }: State): vscode.TextDocument[] {
  if (!moves.every(({ oldUri }) => fs.existsSync(oldUri.fsPath))) return [];
  return unsavedFiles().filter(
    (document) => texts.get(document.uri.toString()) === comparable(document.getText()),
  );
}

function hasItsTexts({ texts }: State): boolean {
  const now = stateBefore([], [...texts.keys()]).texts;
  for (const document of unsavedFiles())
    now.set(document.uri.toString(), comparable(document.getText()));
  return texts.size > 0 && [...texts].every(([uri, text]) => now.get(uri) === text);
}

/**
 * Undo acts on the file that has the focus. An empty step there ties that file to an edit of other files.
 * It is a snippet, since the editor drops a plain edit that changes nothing.
 */
export function makeUndoableFrom(
  { document, selection }: vscode.TextEditor,
  edit: vscode.WorkspaceEdit,
  moves: Move[],
): void {
  const uri = vscode.Uri.parse(afterMoves(document.uri, moves));
  if (edit.has(uri)) return;
  const nothing = new vscode.SnippetString('$0');
  edit.set(uri, [vscode.SnippetTextEdit.insert(selection.active, nothing)]);
}

/** Our edits are saved, but the editor undoes them in its buffers alone. This saves the undo and the redo too. */
export class EditHistory implements vscode.Disposable {
  private states: State[] = [];
  /** The moves of our last edit, by key, that the editor has yet to report. */
  private expected = new Set<string>();
  private movedAt = 0;
  private timer?: NodeJS.Timeout;
  private readonly redone = new RedoneFiles();
  private readonly moved = new vscode.EventEmitter<Move[]>();
  /** Moves that no edit of ours has asked for. */
  readonly onOtherMoves = this.moved.event;
  private readonly listening = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ reason }) => {
      if (reason !== undefined) this.saveSoon();
      else this.saveAfterMove();
    }),
    vscode.workspace.onDidOpenTextDocument(() => this.saveAfterMove()),
    vscode.workspace.onDidRenameFiles(({ files }) => this.noteMoves(files)),
  );

  /** Takes note of an edit that is about to be applied. */
  remember(edit: WorkspaceEdit): void {
    const moves = movesIn(edit);
    const named = textEditsIn(edit).map((each) => vscode.Uri.parse(uriIn(each)));
    const uris = named.map((uri) => afterMoves(uri, reversed(moves)));
    this.states = [...this.states, stateBefore(moves, uris)].slice(-MOST_REMEMBERED);
    this.expected = new Set(moves.map(keyOf));
    this.redone.remember(edit);
  }

  private noteMoves(moves: readonly Move[]): void {
    const own = moves.filter((move) => this.expected.has(keyOf(move)));
    for (const move of own) this.expected.delete(keyOf(move));
    if (own.length > 0) return;
    this.movedAt = Date.now();
    this.saveSoon();
    this.moved.fire([...moves]);
  }

  /** Whether some moves belong to an undo or a redo. The same moves made by hand bring no text back. */
  isUndo(moves: Move[]): boolean {
    const keys = moves.map(keyOf);
    const leadsTo = (state: State): boolean =>
      reversed(state.moves).some((move) => keys.includes(keyOf(move)));
    return this.states.filter(leadsTo).some(hasItsTexts);
  }

  private saveAfterMove(): void {
    if (Date.now() - this.movedAt < AFTER_MOVE_MS) this.saveSoon();
  }

  private saveSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.saveReturned().catch(showError), QUIET_MS);
  }

  /** What is on disk now is what a redo returns to. */
  private rememberRedo(undone: State, documents: vscode.TextDocument[]): void {
    const uris = documents.map(({ uri }) => uri.toString());
    const onDisk = [...stateBefore([], uris).texts];
    // Texts that the undo leaves as they are would make the same move by hand look like a redo.
    if (onDisk.every(([uri, text]) => text === undone.texts.get(uri))) return;
    const texts = new Map(
      onDisk.map(([uri, text]) => [afterMoves(vscode.Uri.parse(uri), undone.moves), text]),
    );
    const redone = { moves: reversed(undone.moves), texts };
    this.states = [...this.states, redone].slice(-MOST_REMEMBERED);
  }

  private async saveReturned(): Promise<void> {
    for (const state of this.states.toReversed()) {
      const documents = returnedTo(state);
      if (documents.length === 0) continue;
      this.rememberRedo(state, documents);
      // The editor may refuse a save while it still swaps the tabs of moved files.
      for (const document of documents) await save(document);
      await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
      await saveInOrder(returnedTo(state));
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listening.dispose();
    this.redone.dispose();
    this.moved.dispose();
  }
}
