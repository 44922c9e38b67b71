import * as vscode from 'vscode';
import { activePlugin } from './active-plugin';
import { lookOf } from './capabilities/plugin-nodes';
import type { Engine } from './engine';
import { line } from './text';

/** The current plugin's verdict. It shows only while one of a plugin's files is active. */
export function statusBar(engine: Engine): vscode.Disposable {
  const item = vscode.window.createStatusBarItem(
    'pluglens.verdict',
    vscode.StatusBarAlignment.Left,
  );
  item.name = 'Pluglens Verdict';
  item.tooltip = 'Pluglens: open the Capabilities tree';
  // No arguments: with them, the editor makes up a temporary command id and drops it at the item's
  // next update, so a click that is on its way then would find no command.
  item.command = 'pluglens.revealPlugin';
  let latestTurn = 0;
  async function update(): Promise<void> {
    latestTurn += 1;
    const turn = latestTurn;
    const plugin = await activePlugin(engine);
    if (turn !== latestTurn) return;
    if (!plugin) return item.hide();
    const verdict = `${line(plugin.name, 40)} ${plugin.summary}`;
    item.text = `$(${lookOf(plugin).icon}) ${verdict}`;
    item.accessibilityInformation = { label: `Pluglens: ${verdict}`, role: 'button' };
    item.show();
  }
  return vscode.Disposable.from(
    item,
    engine.onChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
  );
}
