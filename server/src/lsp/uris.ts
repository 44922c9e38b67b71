import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { TextDocuments } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';

/** Nothing for what is no file's address, or no legal address at all. */
export function pathOf(uri: string): string | undefined {
  try {
    const parsed = URI.parse(uri);
    return parsed.scheme === 'file' ? parsed.fsPath : undefined;
  } catch {
    return undefined;
  }
}

/** An open document keeps the spelling that its editor gave it. */
export const uriOf = (documents: TextDocuments<TextDocument>, file: string): string =>
  documents.keys().find((uri) => pathOf(uri) === file) ?? URI.file(file).toString();
