import * as vscode from 'vscode';

/** Documents that Pluglens is saving. The editor reports those saves as manual, which they are not. */
export const savingNow = new Set<vscode.TextDocument>();

/**
 * Applies an edit and saves what it touched, in the edit's order, so that a destination reaches the disk before its
 * source. Left to itself, the editor would keep a new file empty on disk, with its text in an unsaved buffer.
 */
export async function applyAndSave(edit: vscode.WorkspaceEdit): Promise<boolean> {
  const unsaved = (): vscode.TextDocument[] =>
    vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');
  const [before, named] = [unsaved(), edit.entries().map(([uri]) => uri.toString())];
  if (!(await vscode.workspace.applyEdit(edit))) return false;
  const place = ({ uri }: vscode.TextDocument): number => named.indexOf(uri.toString());
  for (const document of unsaved()
    .filter((each) => place(each) >= 0 || !before.includes(each))
    .sort((a, b) => place(a) - place(b))) {
    savingNow.add(document);
    const isSaved = await Promise.resolve(document.save()).finally(() =>
      savingNow.delete(document),
    );
    if (!isSaved) break;
  }
  return true;
}
