// The process that runs servers for the language server, so that a bad one cannot stall typing.
import {
  createMessageConnection,
  IPCMessageReader,
  IPCMessageWriter,
} from 'vscode-languageserver/node';
import type { Live } from '../protocol';
import { Gate } from './gate';
import type { Launch } from './host';
import { closeTreesAndExit, endTreesOnExit } from './process-tree';
import { Session } from './session';

const parent = createMessageConnection(
  new IPCMessageReader(process),
  new IPCMessageWriter(process),
);
const sessions = new Map<number, Session>();
const gate = new Gate();
const tell = (method: string, params: object): void =>
  void parent.sendNotification(method, params).catch(() => undefined);

parent.onRequest('connect', async ({ handle, launch }: { handle: number; launch: Launch }) => {
  const session = new Session(launch, {
    changed: (live: Live) => tell('changed', { handle, live }),
    running: (pid, isRunning) => tell('running', { pid, isRunning }),
    saveAuth: (state) => tell('saveAuth', { handle, state }),
    askClient: (issuer) => parent.sendRequest('askClient', { handle, issuer }),
    authorize: (url) => parent.sendRequest('authorize', { handle, url }),
  });
  sessions.set(handle, session);
  await gate.pass(() => session.connect());
});

parent.onRequest(
  'call',
  async (
    { handle, tool, args }: { handle: number; tool: string; args: Record<string, unknown> },
    token,
  ) => {
    const cancel = new AbortController();
    token.onCancellationRequested(() => cancel.abort());
    const session = sessions.get(handle);
    if (!session) return { failure: 'The server was stopped.' };
    return session.call(tool, args, cancel.signal);
  },
);

parent.onRequest('log', ({ handle }: { handle: number }) => sessions.get(handle)?.log.text() ?? '');

parent.onRequest('stop', async ({ handle }: { handle: number }) => {
  const session = sessions.get(handle);
  await session?.close();
  sessions.delete(handle);
  return session?.log.text() ?? '';
});

endTreesOnExit();
// This fires however the language server ends, a kill included.
process.on('disconnect', () => void closeTreesAndExit(0));
parent.listen();
