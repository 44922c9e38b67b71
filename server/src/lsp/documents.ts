// The open documents, each under the path by which the search finds its file.
import { TextDocument } from 'vscode-languageserver-textdocument';
import { TextDocuments } from 'vscode-languageserver/node';
import type { Context } from './context';
import { knownPath, openPaths, pathOf } from './uris';

/**
 * VS Code closes and reopens a document to change its language, and that can overtake an edit
 * which the reopened text already has. Its versions tell. Other editors' are not relied on.
 */
export function openDocuments(isVsCode: () => boolean): TextDocuments<TextDocument> {
  return new TextDocuments({
    create: TextDocument.create,
    update(document, changes, version) {
      const hasThemAlready = isVsCode() && version <= document.version;
      return hasThemAlready ? document : TextDocument.update(document, changes, version);
    },
  });
}

/** Says whether it is a file's. */
export function documentChanged({ plugins, updater }: Context, document: TextDocument): boolean {
  const { uri } = document;
  const written = pathOf(uri);
  if (written === undefined) return false;
  const file = openPaths.get(uri) ?? knownPath(written, plugins.folders);
  openPaths.set(uri, file);
  updater.edited(file, document);
  return true;
}

/** Says whether it was a file's. */
export function documentClosed({ connection, updater }: Context, uri: string): boolean {
  const file = openPaths.get(uri);
  if (file === undefined) return false;
  openPaths.delete(uri);
  // From now on, its findings go to the address that the disk gives it.
  if (pathOf(uri) !== file) void connection.sendDiagnostics({ uri, diagnostics: [] });
  updater.edited(file);
  return true;
}

/** VS Code keeps a document's address when a rename changes only letter case. */
export function followRespelling({ documents, plugins, updater }: Context): void {
  for (const [uri, before] of openPaths) {
    const now = knownPath(before, plugins.folders);
    if (now === before) continue;
    openPaths.set(uri, now);
    updater.edited(before);
    updater.edited(now, documents.get(uri));
  }
}
