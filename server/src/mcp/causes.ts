// Turns what the SDK throws into the cause that an author can act on.
import { STATUS_CODES } from 'node:http';
import { InsufficientScopeError, ProtocolError, SdkHttpError, SseError, UnauthorizedError } from '@modelcontextprotocol/client';
import { messageOf, shorten } from '../core/words';
import { ServerFailure } from './host';

/** An error and everything that it wraps. */
export function chainOf(error: unknown, depth = 0): Error[] {
  if (!(error instanceof Error) || depth > 8) return [];
  const { cause, data, errors = [] } = error as { cause?: unknown; data?: { cause?: unknown }; errors?: unknown[] };
  return [error, ...[cause, data?.cause, ...errors].flatMap((inner) => chainOf(inner, depth + 1))];
}

export function statusOf(error: unknown): number | undefined {
  return chainOf(error).map((each) => (each instanceof SdkHttpError ? each.status : each instanceof SseError ? each.code : undefined)).find(Boolean);
}

export const needsSignIn = (error: unknown): boolean =>
  statusOf(error) === 401 || chainOf(error).some((each) => each instanceof UnauthorizedError || each instanceof InsufficientScopeError);

export const wantsNewEra = (error: unknown): boolean => chainOf(error).some((each) => each instanceof ProtocolError && each.code === -32022);

export function networkCause(error: unknown, url: string): string | undefined {
  const { host } = new URL(url);
  for (const { code, message } of chainOf(error) as NodeJS.ErrnoException[]) {
    if (code === 'ECONNREFUSED') return `The connection to ${/[\d.]+:\d+$/.exec(message)?.[0] ?? host} was refused. Start the server, or correct "url".`;
    if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return `The host ${host} was not found. Check "url" and your network.`;
    if (code === 'ERR_SSL_WRONG_VERSION_NUMBER' || code === 'ERR_SSL_PACKET_LENGTH_TOO_LONG') return `TLS failed: ${host} does not speak https. Check the scheme and port in "url".`;
    if (/CERT|^ERR_(SSL|TLS)|^UNABLE_TO_/.test(String(code))) return `TLS failed for ${host}: ${message}. If the certificate is your own, trust it through NODE_EXTRA_CA_CERTS.`;
    if (/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/.test(String(code))) return `${host} closed the connection before it answered.`;
    if (/^(ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT)$/.test(String(code))) return `${host} could not be reached (${code}). Check your network and proxy settings.`;
    if (message === 'bad port') return `HTTP clients refuse to connect to the port of ${host}. Use another port.`;
  }
  return undefined;
}

export function httpCause(status: number, step: string): string {
  const advice = status >= 500 ? "The fault is on the server's side." : status >= 400 ? 'Check "url" and "headers".' : status >= 300 ? 'A redirect to another origin is not followed: put the final address in "url".' : 'Check that "url" is an MCP endpoint.';
  return `The server answered HTTP ${status} ${STATUS_CODES[status] ?? ''} at ${step}. ${advice}`;
}

/** The last lines of standard error, without the stack frames that would crowd out the message. */
export function lastWords(lines: readonly string[], clean: (text: string) => string): string {
  const telling = lines.filter((line) => !/^\s+at |^Node\.js v|^\s*[\^~}\]]+\s*$|^\s+(code|errno|syscall|requireStack):/.test(line)).slice(-5);
  return telling.length > 0 ? ` Its standard error ended with:\n${telling.map((line) => `  ${shorten(clean(line.slice(0, 10_000)).trim(), 300)}`).join('\n')}` : '';
}

export const ownFailure = (error: unknown): ServerFailure | undefined => chainOf(error).find((each) => each instanceof ServerFailure);

export const otherCause = (error: unknown, step: string): string =>
  `${error instanceof ProtocolError ? `The server answered ${step} with error ${error.code}` : `The connection failed at ${step}`}: ${messageOf(error).slice(0, 10_000)}`;
