import * as vscode from 'vscode';
import { activePlugin } from '../active-plugin';
import type { Engine } from '../engine';
import type { CapabilitiesTree } from './tree';

/** Keeps the open file's row selected, while the tree is in view. */
export function followEditor(engine: Engine, tree: CapabilitiesTree): vscode.Disposable {
  const activeFile = (): string | undefined => vscode.window.activeTextEditor?.document.uri.fsPath;
  let isDue = true;

  async function catchUp(): Promise<void> {
    const file = activeFile();
    if (!isDue || !tree.view.visible || file === undefined) return;
    const plugin = await activePlugin(engine);
    // Before the language server knows the plugin, this stays due.
    if (!plugin || !isDue || file !== activeFile()) return;
    isDue = false;
    await tree.follow(plugin.key, file);
  }

  function follow(): Promise<void> {
    isDue = true;
    return catchUp();
  }

  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(follow),
    tree.view.onDidChangeVisibility(follow),
    tree.onDidFilter(follow),
    tree.onWillReveal(() => (isDue = false)),
    engine.onChange(catchUp),
  );
}
