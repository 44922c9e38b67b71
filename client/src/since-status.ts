import * as vscode from 'vscode';
import type { Engine } from './engine';
import { line } from './text';

/** Says that findings are left out, for as long as they are. The language server knows, as it forgets when it restarts. */
export function sinceStatus(engine: Engine): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('pluglens.since', vscode.StatusBarAlignment.Left);
  item.name = 'Pluglens New Findings';
  item.command = 'pluglens.showAllFindings';
  async function update(): Promise<void> {
    const ref = await engine.ask('pluglens/since', {}).catch(() => null);
    await vscode.commands.executeCommand('setContext', 'pluglens.onlyNew', ref !== null);
    if (ref === null) return item.hide();
    const text = `Only findings new since ${line(ref, 40)}`;
    item.text = `$(filter-filled) ${text}`;
    item.tooltip = 'Pluglens: show all findings';
    item.accessibilityInformation = { label: `Pluglens: ${text}`, role: 'button' };
    item.show();
  }
  return vscode.Disposable.from(item, engine.onChange(update));
}
