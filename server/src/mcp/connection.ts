import { setTimeout as sleep } from 'node:timers/promises';
import {
  Client,
  type JSONRPCMessage,
  SSEClientTransport,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { version } from '../../../package.json';
import type { RemoteEntry } from '../core/spec/server-entry';
import { sendingExactNumbers } from './exact-numbers';
import type { Http } from './http';
import type { SignIn } from './oauth';
import type { StdioTransport } from './stdio';

/** An old server may ignore the new era's probe. Waiting longer would only delay its handshake. */
export const PROBE_MS = 3000;

export type RemoteTransport = StreamableHTTPClientTransport | SSEClientTransport;

export interface Watcher {
  sent(message: JSONRPCMessage): void;
  received(message: JSONRPCMessage): void;
  listChanged(): void;
}

export function remoteTransport(
  { type, url }: RemoteEntry,
  { fetch }: Http,
  authProvider?: SignIn,
): RemoteTransport {
  const options = { fetch: sendingExactNumbers(fetch), authProvider };
  if (type === 'sse') return new SSEClientTransport(new URL(url), options);
  return new StreamableHTTPClientTransport(new URL(url), options);
}

/** One attempt to talk to a server: an SDK client on one transport. */
export class Connection {
  readonly client: Client;

  /** Without `probeMs` it opens with the old handshake. With it, it first waits that long for the new era. */
  constructor(
    readonly transport: StdioTransport | RemoteTransport,
    probeMs: number | undefined,
    watcher?: Watcher,
  ) {
    const follow = { autoRefresh: false, debounceMs: 100, onChanged: () => watcher?.listChanged() };
    // No capabilities are declared, so the SDK refuses sampling and elicitation.
    this.client = new Client(
      { name: 'pluglens', version },
      {
        versionNegotiation:
          probeMs === undefined
            ? { mode: 'legacy' }
            : { mode: 'auto', probe: { timeoutMs: probeMs } },
        listChanged: watcher && { tools: follow, prompts: follow, resources: follow },
      },
    );
    const send = transport.send.bind(transport) as (
      message: JSONRPCMessage,
      options?: unknown,
    ) => Promise<void>;
    transport.send = (message: JSONRPCMessage, options?: unknown) => {
      watcher?.sent(message);
      return send(message, options);
    };
    transport.onmessage = (message: JSONRPCMessage) => watcher?.received(message);
  }

  open(timeout: number): Promise<void> {
    return this.client.connect(this.transport, { timeout });
  }

  async close(): Promise<void> {
    const { transport } = this;
    this.client.onclose = undefined;
    // Closing alone leaves an old-era session open on the server.
    if ('terminateSession' in transport && transport.sessionId) {
      const terminated = transport.terminateSession().catch(() => undefined);
      await Promise.race([terminated, sleep(1000, undefined, { ref: false })]);
    }
    await Promise.allSettled([transport.close(), this.client.close()]);
  }
}
