import {
  Client,
  type JSONRPCMessage,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import { version } from '../../../package.json';
import type { RemoteEntry } from '../core/spec/server-entry';
import { sendingExactNumbers } from './exact-numbers';
import type { Http } from './http';
import type { SignIn } from './oauth';
import { StdioTransport } from './stdio';
import { isOwnReply, Streams } from './streams';
import { endsWithin } from './waits';

/** An old server may ignore the new era's probe. Waiting longer would only delay its handshake. */
export const PROBE_MS = 3000;

export type RemoteTransport = StreamableHTTPClientTransport | SSEClientTransport;

export interface Watcher {
  sent(message: JSONRPCMessage): void;
  received(message: JSONRPCMessage): void;
  listChanged(): void;
  /** A remote server ended a stream that should stay open. */
  lost(): void;
}

export function remoteTransport(
  { type, url }: RemoteEntry,
  { fetch }: Http,
  authProvider?: SignIn,
): RemoteTransport {
  const options = { fetch: sendingExactNumbers(fetch), authProvider };
  if (type === 'sse') return new SSEClientTransport(new URL(url), options);
  return new StreamableHTTPClientTransport(new URL(url), {
    ...options,
    onInsufficientScope: 'throw',
  });
}

/** One attempt to talk to a server: an SDK client on one transport. */
export class Connection {
  readonly client: Client;
  /** The server may have stopped or restarted since this connection was opened. */
  isInDoubt = false;
  private isClosed = false;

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
    const lost = (): void => {
      if (this.isClosed) return;
      this.isInDoubt = true;
      watcher?.lost();
    };
    const streams = transport instanceof StdioTransport ? undefined : new Streams(transport, lost);
    const send = transport.send.bind(transport) as (
      message: JSONRPCMessage,
      options?: TransportSendOptions,
    ) => Promise<void>;
    transport.send = (message: JSONRPCMessage, options?: TransportSendOptions) => {
      watcher?.sent(message);
      return send(message, streams ? streams.sending(message, options) : options);
    };
    transport.onmessage = (message: JSONRPCMessage) => {
      streams?.received(message);
      if (!isOwnReply(message)) watcher?.received(message);
    };
  }

  open(timeout: number): Promise<void> {
    return this.client.connect(this.transport, { timeout });
  }

  /** Whether the server keeps a session for this connection, which a restart would lose. */
  get isStateful(): boolean {
    if (this.transport instanceof SSEClientTransport) return true;
    return 'sessionId' in this.transport && this.transport.sessionId !== undefined;
  }

  /** Whether the server still knows the session of this connection, if it has one. */
  async hasSession(): Promise<boolean> {
    if (!('sessionId' in this.transport) || !this.transport.sessionId) return false;
    return this.client.ping({ timeout: PROBE_MS }).then(
      () => true,
      () => false,
    );
  }

  async close(): Promise<void> {
    const { transport } = this;
    this.isClosed = true;
    this.client.onclose = undefined;
    // Closing alone leaves an old-era session open on the server.
    if ('terminateSession' in transport && transport.sessionId) {
      const terminated = transport.terminateSession().catch(() => undefined);
      await endsWithin(terminated, 1000);
    }
    await Promise.allSettled([transport.close(), this.client.close()]);
  }
}
