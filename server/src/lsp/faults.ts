import { inspect } from 'node:util';
import type { Connection } from 'vscode-languageserver/node';

/**
 * The connection catches what a handler throws, but not what fails later, in a timer or a promise.
 * That goes to the editor's log, and the server keeps serving the other files.
 */
export function surviveFaults(connection: Connection): void {
  process.on('uncaughtException', (error) => connection.console.error(inspect(error)));
}
