import * as vscode from 'vscode';
import { applyAndSave } from './apply-edit';
import type { Engine } from './engine';
import { showError, tell } from './text';

/** When a skill's folder is renamed in the Explorer, offers to make its name follow. */
export function followRenames(engine: Engine): vscode.Disposable {
  async function offer(folder: string): Promise<void> {
    // An undo or redo of a rename may still be changing the text.
    await new Promise((resolve) => setTimeout(resolve, 500));
    const first = await engine.ask('pluglens/followFolder', { path: folder });
    if (!first) return;
    const answer = await tell(
      `A skill loads only when its name matches its folder. Change the name to "${first.name}"?`,
      'Update Name',
    );
    if (!answer) return;
    const current = await engine.ask('pluglens/followFolder', { path: folder });
    if (current) await applyAndSave(await engine.toEdit(current.edit));
  }
  return vscode.workspace.onDidRenameFiles(({ files }) => {
    if (!engine.isStarted) return;
    for (const { newUri } of files) offer(newUri.fsPath).catch(showError);
  });
}
