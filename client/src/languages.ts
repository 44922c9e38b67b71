import * as vscode from 'vscode';
import { DECIDING_FILE } from '../../server/src/core/formats/detect';
import { roleOf } from './detection';

export const JSON_LANGUAGE = 'agent-plugin-json';

/** For each role of a document: the languages that we take it from, and the one that it gets. */
const SWITCHES = {
  json: { from: ['json', 'jsonc'], to: JSON_LANGUAGE },
  skill: { from: ['skill'], to: 'markdown' },
};

/**
 * Takes a plugin's files away from VS Code's own JSON and skill checks, which would double or
 * contradict ours. Other products' files of the same names keep their language.
 */
export class Languages implements vscode.Disposable {
  /** Each document that we have switched, with the language that it had. */
  private readonly switched = new Map<string, string>();
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly onPluginFile: () => void) {
    this.subscriptions = [
      vscode.workspace.onDidOpenTextDocument((document) => this.review(document)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.fileName.endsWith(DECIDING_FILE)) this.review(document);
      }),
      // A change of language also fires a close, but leaves the document open.
      vscode.workspace.onDidCloseTextDocument(({ isClosed, uri }) => {
        if (isClosed) this.switched.delete(uri.toString());
      }),
    ];
  }

  reviewAll(): void {
    for (const document of vscode.workspace.textDocuments) this.review(document);
  }

  private review(document: vscode.TextDocument): void {
    const role = roleOf(document);
    const key = document.uri.toString();
    const { languageId } = document;
    const original = this.switched.get(key);
    if (role || languageId === JSON_LANGUAGE) this.onPluginFile();
    // Once switched, a document that is JSON again is so by the user's choice.
    if (role && original === undefined && SWITCHES[role].from.includes(languageId)) {
      this.switched.set(key, languageId);
      void vscode.languages.setTextDocumentLanguage(document, SWITCHES[role].to);
    } else if (!role && original !== undefined && languageId === JSON_LANGUAGE) {
      this.switched.delete(key);
      void vscode.languages.setTextDocumentLanguage(document, original);
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }
}
