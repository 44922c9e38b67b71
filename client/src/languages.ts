import * as vscode from 'vscode';
import { DECIDING_FILE } from '../../server/src/core/formats/detect';
import type { Role } from '../../server/src/protocol';
import { isNativeFile, roleOf } from './detection';
import { showError } from './text';

export const JSON_LANGUAGE = 'agent-plugin-json';

/** For each role of a document: the languages that we take it from, and the one that it gets. */
const SWITCHES = {
  json: { from: ['json', 'jsonc'], to: JSON_LANGUAGE },
  skill: { from: ['skill'], to: 'markdown' },
};

const REVIEWED = [JSON_LANGUAGE, ...SWITCHES.json.from, ...SWITCHES.skill.from];

/** As much of the language server as is needed here. */
interface Server {
  readonly isStarted: boolean;
  start(): Promise<unknown>;
  onChange: vscode.Event<void>;
  ask(method: 'pluglens/roleOf', params: { path: string }): Promise<Role | null>;
}

/**
 * Takes a plugin's files away from VS Code's own JSON and skill checks, which would double or
 * contradict ours. Other products' files of the same names keep their language.
 */
export class Languages implements vscode.Disposable {
  /** Each document that we have switched, with the language that it had. */
  private readonly switched = new Map<string, string>();
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly server: Server) {
    this.subscriptions = [
      server.onChange(() => this.reviewAll()),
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
    const isOurs = role !== undefined || document.languageId === JSON_LANGUAGE;
    if (isOurs || (!this.server.isStarted && isNativeFile(document)))
      this.server.start().catch(showError);
    // A skill must be switched as it opens, or the editor's own squiggles stay.
    if (role) this.switch(document, role);
    else void this.askAbout(document);
  }

  /** Only the language server knows which files a manifest or a catalog names. */
  private async askAbout(document: vscode.TextDocument): Promise<void> {
    const { uri, languageId } = document;
    if (!this.server.isStarted || uri.scheme !== 'file' || !REVIEWED.includes(languageId)) return;
    // A request fails while the language server restarts, and a change follows once it is back.
    const role = await this.server
      .ask('pluglens/roleOf', { path: uri.fsPath })
      .catch(() => undefined);
    if (role !== undefined && !document.isClosed) this.switch(document, role ?? roleOf(document));
  }

  private switch(document: vscode.TextDocument, role: Role | undefined): void {
    const key = document.uri.toString();
    const { languageId } = document;
    const original = this.switched.get(key);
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
