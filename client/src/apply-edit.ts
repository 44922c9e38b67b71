import * as vscode from 'vscode';

/** Documents that Pluglens is saving. The editor reports those saves as manual, which they are not. */
export const savingNow = new Set<vscode.TextDocument>();

const unsavedFiles = (): vscode.TextDocument[] =>
  vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');

async function save(document: vscode.TextDocument): Promise<boolean> {
  savingNow.add(document);
  try {
    return await document.save();
  } finally {
    savingNow.delete(document);
  }
}

/**
 * Applies an edit and saves what it touched, in the edit's order, so that a destination reaches the disk before its
 * source. Left to itself, the editor would keep a new file empty on disk, with its text in an unsaved buffer.
 */
export async function applyAndSave(edit: vscode.WorkspaceEdit): Promise<boolean> {
  const unsavedBefore = unsavedFiles();
  const named = edit.entries().map(([uri]) => uri.toString());
  const isApplied = await vscode.workspace.applyEdit(edit);
  if (!isApplied) return false;
  const place = ({ uri }: vscode.TextDocument): number => named.indexOf(uri.toString());
  const touched = unsavedFiles().filter(
    (each) => place(each) >= 0 || !unsavedBefore.includes(each),
  );
  touched.sort((a, b) => place(a) - place(b));
  for (const document of touched) {
    const isSaved = await save(document);
    if (!isSaved) break;
  }
  return true;
}
