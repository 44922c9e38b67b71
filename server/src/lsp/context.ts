import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Connection, TextDocuments } from 'vscode-languageserver/node';
import type { Loader } from '../mcp/loader-client';
import type { HostOptions } from '../protocol';
import type { Plugins } from '../workspace/plugins';
import type { Publisher } from './publisher';
import type { Servers } from './running-servers';
import type { Trials } from './shipping/trials';
import type { Updater } from './updater';

/** What every feature works with. */
export interface Context {
  connection: Connection;
  documents: TextDocuments<TextDocument>;
  plugins: Plugins;
  loader: Loader;
  publisher: Publisher;
  servers: Servers;
  trials: Trials;
  updater: Updater;
  host?: HostOptions;
}
