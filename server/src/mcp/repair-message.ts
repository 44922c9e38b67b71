import { isRecord } from '../core/text/records';

/**
 * JSON-RPC 1.0 libraries write `"error": null` beside a result, and `"result": null` beside an error.
 * The SDK drops such a reply, and its request then waits for a timeout.
 * Gives the reply without the empty member and a warning for the author, or nothing for any other message.
 */
export function repairMessage(message: unknown): { message: object; warning: string } | undefined {
  if (!isRecord(message) || !('result' in message) || !('error' in message)) return undefined;
  const empty = ['error', 'result'].find((key) => message[key] === null);
  if (!empty) return undefined;
  const kept = empty === 'error' ? 'result' : 'error';
  return {
    message: Object.fromEntries(Object.entries(message).filter(([key]) => key !== empty)),
    warning: `The server sent "${empty}": null beside "${kept}". JSON-RPC allows only one of the two, so clients built on the TypeScript SDK drop the reply and time out. Leave out "${empty}".`,
  };
}
