import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import * as vscode from 'vscode';

/** Always the same, so that an author can register the redirect address once. */
export const STEADY_PORT = 24817;

/** Where the browser comes back to after a sign-in. */
export interface Redirect {
  url: string;
  /** False when the steady port was taken. A client that registers itself can use any. */
  isSteady: boolean;
  /** Opens the sign-in page, and resolves with the query that comes back. */
  authorize(page: string): Promise<string>;
  close(): void;
}

interface PendingSignIn {
  state: string | null;
  resolve(query: string): void;
  reject(error: Error): void;
}

/** MCP allows only https and loopback redirects. In a remote window the editor forwards the port. */
export async function listenForRedirect(): Promise<Redirect> {
  let waiting: PendingSignIn | undefined;
  const server = http.createServer((request, response) => {
    const query = new URLSearchParams(request.url?.split('?')[1]);
    const isAnswer = waiting !== undefined && query.get('state') === waiting.state;
    response
      .writeHead(isAnswer ? 200 : 404, {
        'content-type': 'text/plain; charset=utf-8',
        connection: 'close',
      })
      .end(isAnswer ? 'Pluglens has the answer. You can close this page.' : 'Not found');
    if (isAnswer) waiting?.resolve(query.toString());
  });
  const listen = (on: number): Promise<unknown> =>
    once(server.listen(on, '127.0.0.1'), 'listening');
  await listen(STEADY_PORT).catch(() => listen(0));
  const { port } = server.address() as AddressInfo;
  const external = await vscode.env.asExternalUri(
    vscode.Uri.parse(`http://127.0.0.1:${port}/callback`),
  );
  return {
    url: external.toString(true),
    isSteady: port === STEADY_PORT,
    authorize: (page) =>
      new Promise((resolve, reject) => {
        waiting = { state: new URL(page).searchParams.get('state'), resolve, reject };
        // As a string: a Uri would decode the query, and so break a nested address in it.
        vscode.env.openExternal(page as unknown as vscode.Uri).then((opened) => {
          if (!opened) reject(new Error('The sign-in page was not opened.'));
        }, reject);
      }),
    close() {
      waiting?.reject(new Error('The sign-in was cancelled.'));
      server.close();
    },
  };
}
