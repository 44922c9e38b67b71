// The loader's side of a session. It has a process of its own, so that a bad server cannot stall typing.
import type { MessageConnection } from 'vscode-languageserver/node';
import type { Live } from '../protocol';
import { Gate } from './gate';
import type { Launch } from './host';
import { Session } from './session';

export function serveSessions(parent: MessageConnection): void {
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

  parent.onRequest(
    'log',
    ({ handle }: { handle: number }) => sessions.get(handle)?.log.text() ?? '',
  );

  parent.onRequest('stop', async ({ handle }: { handle: number }) => {
    const session = sessions.get(handle);
    await session?.close();
    sessions.delete(handle);
    return session?.log.text() ?? '';
  });
}
