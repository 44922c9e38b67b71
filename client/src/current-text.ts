import fs from 'node:fs';
import * as vscode from 'vscode';

/** A file's unsaved text, or else the disk's. A saved document may lag behind the disk. */
export function currentText(file: string): string {
  const unsaved = vscode.workspace.textDocuments.find(
    ({ uri, isDirty }) => isDirty && uri.scheme === 'file' && uri.fsPath === file,
  );
  return unsaved?.getText() ?? fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
}

/** An editor drops a byte order mark, and evens out line ends. */
export const comparable = (text: string): string =>
  text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
