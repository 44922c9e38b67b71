import * as vscode from 'vscode';
import type { PluginSummary } from '../../server/src/protocol';
import type { Engine } from './engine';

/** The plugin or catalog that the active editor's file belongs to. It never starts the language server. */
export async function activePlugin(engine: Engine): Promise<PluginSummary | null> {
  const uri = vscode.window.activeTextEditor?.document.uri;
  if (!engine.isStarted || uri?.scheme !== 'file') return null;
  return engine.ask('pluglens/ownerOf', { path: uri.fsPath }).catch(() => null);
}
