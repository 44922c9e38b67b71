import path from 'node:path';
import * as vscode from 'vscode';
import type { Report } from '../../server/src/protocol';
import { digest } from './host/digest';
import { Scratch } from './scratch';
import { plain } from './text';

const SCHEME = 'pluglens-report';
/** It has no grammar. It only makes long lines wrap. */
const LANGUAGE = 'pluglens-report';

/** Only the places that Pluglens named become links, whatever else a server's words look like. */
function linksIn(document: vscode.TextDocument, places: Report['places']): vscode.DocumentLink[] {
  const text = document.getText();
  const distinct = new Map(places.map((place) => [place.text, place]));
  return [...distinct.values()].flatMap((place) => {
    const target = vscode.Uri.file(place.path).with({ fragment: `L${place.line}` });
    const literal = place.text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    const whole = new RegExp(`(?<=^|[\\s(])${literal}(?!\\d)`, 'g');
    return [...text.matchAll(whole)].map(({ index }) => {
      const start = document.positionAt(index);
      const end = document.positionAt(index + place.text.length);
      return new vscode.DocumentLink(new vscode.Range(start, end), target);
    });
  });
}

/** Read-only plain text about a plugin, whose places can be followed. */
export class Reports {
  private readonly documents: Scratch<{ root: string } & Omit<Report, 'text'>>;

  constructor(storage: vscode.Uri) {
    this.documents = new Scratch(SCHEME, storage);
  }

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      this.documents.register(true),
      vscode.languages.registerDocumentLinkProvider(
        { scheme: SCHEME },
        {
          provideDocumentLinks: (document) =>
            linksIn(document, this.documents.about(document.uri)?.places ?? []),
        },
      ),
    );
  }

  /** The plugin that a document is a report on. */
  rootOf(uri: vscode.Uri | undefined): string | undefined {
    return uri?.scheme === SCHEME ? this.documents.about(uri)?.root : undefined;
  }

  markdownOf(uri: vscode.Uri | undefined): string | undefined {
    return uri && this.documents.about(uri)?.markdown;
  }

  async show(root: string, title: string, { text, places, markdown }: Report): Promise<void> {
    const uri = this.documents.uri(`${path.basename(root)} ${digest(root).slice(0, 6)}`, title);
    const footer = `${plain(root)}\n${new Date().toLocaleString()}`;
    this.documents.put(uri, `${text}\n${footer}\n`, { root, places, markdown });
    const opened = await vscode.workspace.openTextDocument(uri);
    const document = await vscode.languages.setTextDocumentLanguage(opened, LANGUAGE);
    await vscode.window.showTextDocument(document, { preview: false });
  }
}
