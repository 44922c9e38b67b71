// Notices when the streams of a remote server end. The SDK would leave their requests to time out.
import {
  isJSONRPCRequest,
  type JSONRPCMessage,
  ProtocolError,
  type RequestId,
  SseError,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import { chainOf } from './errors';

/** Our own reply to a request that can no longer get one. The code is outside JSON-RPC's reserved range. */
const CUT = { code: -1, message: 'Pluglens: the response stream ended without an answer' };
const GAVE_UP_ON_STREAM = /^Maximum reconnection attempts/;

export const wasCut = (error: unknown): boolean =>
  chainOf(error).some(
    (each) => each instanceof ProtocolError && each.message.includes(CUT.message),
  );

export class Streams {
  private readonly unanswered = new Set<RequestId>();

  /** `lost` is called when a stream that should stay open has ended. */
  constructor(
    private readonly transport: Transport,
    private readonly lost: () => void,
  ) {
    transport.onerror = (error) => this.noteError(error);
  }

  private noteError(error: Error): void {
    if (error instanceof SseError) {
      // The sse transport has one stream for all replies.
      this.lost();
      for (const id of this.unanswered) this.cut(id);
    } else if (error instanceof TypeError || GAVE_UP_ON_STREAM.test(error.message)) {
      // A fetch fails with a TypeError, and the SDK does not try again for a stream that never opened.
      this.lost();
    }
  }

  private cut(id: RequestId): void {
    if (this.unanswered.delete(id)) this.transport.onmessage?.({ jsonrpc: '2.0', id, error: CUT });
  }

  /** Gives the options to send the message with. */
  sending(
    message: JSONRPCMessage,
    options?: TransportSendOptions,
  ): TransportSendOptions | undefined {
    if (!isJSONRPCRequest(message)) return options;
    const isSubscription = message.method === 'subscriptions/listen';
    if (!isSubscription) this.unanswered.add(message.id);
    return {
      ...options,
      onRequestStreamEnd: () => {
        options?.onRequestStreamEnd?.();
        if (isSubscription) this.lost();
        else this.cut(message.id);
      },
    };
  }

  received(message: JSONRPCMessage): void {
    if (!('method' in message) && message.id !== undefined) this.unanswered.delete(message.id);
  }
}

export const isOwnReply = (message: JSONRPCMessage): boolean =>
  'error' in message && message.error === CUT;
