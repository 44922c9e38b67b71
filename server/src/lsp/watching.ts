import {
  type ClientCapabilities,
  DidChangeWatchedFilesNotification,
  type Disposable,
  FileChangeType,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { isAtOrBelow } from '../workspace/paths';
import type { Context } from './context';
import { pathOf } from './uris';

/** Of git's own files, only the index bears on a finding. */
const GITS_OWN = /[\\/]\.git[\\/](?!index$)/;

/** Has the editor watch the workspace, and each plugin that lies outside it. */
export class Watching {
  private readonly watchers = new Map<string, Promise<Disposable | undefined>>();
  private abilities: NonNullable<ClientCapabilities['workspace']>['didChangeWatchedFiles'];

  constructor(private readonly context: Context) {
    const { connection, documents, plugins, servers, updater } = context;
    connection.onDidChangeWatchedFiles(({ changes }) => {
      const events = changes.flatMap(({ uri, type }) => {
        const path = pathOf(uri);
        if (path === undefined || GITS_OWN.test(path)) return [];
        return [{ path, structural: type !== FileChangeType.Changed }];
      });
      for (const within of events.flatMap(({ path }) => plugins.holding(path)))
        servers.noticeChange(within);
      if (events.length > 0) updater.noticed(events);
    });
    // A watcher can miss changes in folders that are new, so the editor's own file operations count too.
    const cameOrWent = (uris: string[]): void =>
      updater.noticed(
        uris.flatMap((uri) => pathOf(uri) ?? []).map((path) => ({ path, structural: true })),
      );
    connection.workspace.onDidCreateFiles(({ files }) => cameOrWent(files.map(({ uri }) => uri)));
    connection.workspace.onDidDeleteFiles(({ files }) => cameOrWent(files.map(({ uri }) => uri)));
    connection.workspace.onDidRenameFiles(({ files }) =>
      cameOrWent(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri])),
    );
    // In an editor that watches nothing, a save is the one sign that the disk may have changed.
    documents.onDidSave(({ document }) => {
      const path = pathOf(document.uri);
      if (path !== undefined)
        updater.noticed([{ path, structural: !this.abilities?.dynamicRegistration }]);
    });
  }

  start(capabilities: ClientCapabilities): void {
    this.abilities = capabilities.workspace?.didChangeWatchedFiles;
    this.update();
  }

  update(): void {
    const {
      connection,
      plugins: { all, folders },
    } = this.context;
    if (!this.abilities?.dynamicRegistration) return;
    const outside = this.abilities.relativePatternSupport
      ? [...all.keys()].filter((root) => !folders.some((folder) => isAtOrBelow(root, folder)))
      : [];
    const wanted = new Set(['', ...outside]);
    for (const root of [...wanted].filter((each) => !this.watchers.has(each))) {
      const globPattern =
        root === '' ? '**/*' : { baseUri: URI.file(root).toString(), pattern: '**/*' };
      this.watchers.set(
        root,
        connection.client
          .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern }] })
          .catch(() => undefined),
      );
    }
    for (const [root, watcher] of [...this.watchers].filter(([each]) => !wanted.has(each))) {
      this.watchers.delete(root);
      void watcher.then((registration) => registration?.dispose());
    }
  }
}
