import * as vscode from 'vscode';
import { TELLING_NAMES } from '../../server/src/core/formats/file-roles';
import { holdsAnything } from './detection';
import type { Engine } from './engine';
import type { Languages } from './languages';
import { showError } from './text';

const SURVEY_DELAY_MS = 300;
const FILE_EXTENSION = /\.\w+$/;
const IGNORED_FOLDER = /\/(node_modules|\.git)\//;

const mayBePluginFolder = (path: string): boolean =>
  !FILE_EXTENSION.test(path) && !IGNORED_FOLDER.test(path);

const setContext = (key: string, value: boolean): Thenable<unknown> =>
  vscode.commands.executeCommand('setContext', key, value);

async function updateContext(server: Engine): Promise<void> {
  // A request fails while the language server restarts, and a change follows once it is back.
  const plugins = await server.ask('pluglens/plugins', {}).catch(() => undefined);
  const catalogs = await server.ask('pluglens/catalogs', {}).catch(() => undefined);
  if (!plugins || !catalogs) return;
  const isRunning = plugins.some(({ active }) => active);
  await Promise.all([
    setContext('pluglens.hasPlugins', plugins.length + catalogs.length > 0),
    setContext('pluglens.running', isRunning),
  ]);
}

/** Starts the language server once there is something to check, and keeps the menus' conditions current. */
export function watchForPlugins(server: Engine, languages: Languages): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  async function look(): Promise<void> {
    if (!server.isStarted && (await holdsAnything())) await server.start();
    languages.reviewAll();
  }
  const lookSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => look().catch(showError), SURVEY_DELAY_MS);
  };
  // A folder that is moved in brings one event, for itself, so every creation counts until there is a plugin.
  const created = vscode.workspace.createFileSystemWatcher('**/*', false, true, true);
  const manifests = vscode.workspace.createFileSystemWatcher(`**/{${TELLING_NAMES.join(',')}}`);
  look().catch(showError);
  return vscode.Disposable.from(
    created,
    manifests,
    vscode.workspace.onDidChangeWorkspaceFolders(lookSoon),
    created.onDidCreate(({ path }) => {
      if (!server.isStarted && mayBePluginFolder(path)) lookSoon();
    }),
    manifests.onDidCreate(lookSoon),
    manifests.onDidChange(lookSoon),
    manifests.onDidDelete(lookSoon),
    server.onChange(() => void updateContext(server)),
  );
}
