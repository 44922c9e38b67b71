// Reads the errors of the SDK, whatever the transport.
import { ProtocolError } from '@modelcontextprotocol/client';
import { messageOf } from '../core/text/words';
import { ServerFailure } from './host';

/** An error and everything that it wraps. */
export function chainOf(error: unknown, depth = 0): Error[] {
  if (!(error instanceof Error) || depth > 8) return [];
  const {
    cause,
    data,
    errors = [],
  } = error as { cause?: unknown; data?: { cause?: unknown }; errors?: unknown[] };
  return [error, ...[cause, data?.cause, ...errors].flatMap((inner) => chainOf(inner, depth + 1))];
}

export function ownFailure(error: unknown): ServerFailure | undefined {
  return chainOf(error).find((each) => each instanceof ServerFailure);
}

export function otherCause(error: unknown, step: string): string {
  if (error instanceof ProtocolError)
    return `The server answered ${step} with error ${error.code}: ${messageOf(error)}`;
  return `The connection failed at ${step}: ${messageOf(error)}`;
}
