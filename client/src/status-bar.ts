import * as vscode from 'vscode';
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
  let turn = 0;
  async function update(): Promise<void> {
    const mine = ++turn;
    const uri = vscode.window.activeTextEditor?.document.uri;
    const plugin =
      engine.isStarted && uri?.scheme === 'file'
        ? await engine.ask('pluglens/pluginOf', { path: uri.fsPath }).catch(() => null)
        : null;
    if (mine !== turn) return;
    if (!plugin) return item.hide();
    const verdict = `${line(plugin.name, 40)} ${plugin.summary}`;
    item.text = `$(${lookOf(plugin).icon}) ${verdict}`;
    item.tooltip = 'Pluglens: open the Capabilities tree';
    item.accessibilityInformation = { label: `Pluglens: ${verdict}`, role: 'button' };
    item.command = {
      title: 'Open the Capabilities tree',
      command: 'pluglens.revealPlugin',
      arguments: [plugin.root],
    };
    item.show();
  }
  return vscode.Disposable.from(
    item,
    engine.onChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
  );
}
