import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';

/** Writes a file of a plugin. A link on the way could lead to any file of the user's, so it is refused. */
export async function writeInside(root: string, file: string, text: string): Promise<vscode.Uri> {
  for (let each = file; each.length > root.length; each = path.dirname(each)) {
    if (fs.lstatSync(each, { throwIfNoEntry: false })?.isSymbolicLink())
      throw new Error(`${path.relative(root, each)} is a symbolic link, so nothing was written.`);
  }
  const uri = vscode.Uri.file(file);
  await vscode.workspace.fs.writeFile(uri, Buffer.from(text));
  return uri;
}
