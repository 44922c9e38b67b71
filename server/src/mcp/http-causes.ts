// Why a remote server failed, in words that an author can act on.
import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  InsufficientScopeError,
  SdkHttpError,
  SseError,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import type { RemoteEntry } from '../core/spec/server-entry';
import { Connection, PROBE_MS, remoteTransport } from './connection';
import { chainOf, otherCause, ownFailure } from './errors';
import type { Http } from './http';
import { wasCut } from './streams';

/** The SSE transport gives the status of a POST only as text. */
const STATUS_IN_TEXT = /^Error POSTing to endpoint \(HTTP (\d+)\)/;
const ABOUT_SESSION = /session|not initialized/i;
const GATEWAY_STATUSES = [502, 503, 504];
const ADDRESS_AT_END = /[\d.]+:\d+$/;
const TLS_CODE = /CERT|^ERR_(SSL|TLS)|^UNABLE_TO_/;
const CLOSED_CODES = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];
const UNREACHABLE_CODES = ['ETIMEDOUT', 'EHOSTUNREACH', 'ENETUNREACH', 'UND_ERR_CONNECT_TIMEOUT'];

export function statusOf(error: unknown): number | undefined {
  for (const each of chainOf(error)) {
    if (each instanceof SdkHttpError && each.status) return each.status;
    if (each instanceof SseError && each.code) return each.code;
    if (each instanceof InsufficientScopeError) return 403;
    if (each instanceof UnauthorizedError) return 401;
    const inText = STATUS_IN_TEXT.exec(each.message)?.[1];
    if (inText) return Number(inText);
  }
  return undefined;
}

/** Whether a request that named a session was turned away for it. MCP says 404, and many servers say 400. */
export function isUnknownSession(error: unknown): boolean {
  const status = statusOf(error);
  if (status !== 400) return status === 404;
  return chainOf(error).some(({ message }) => ABOUT_SESSION.test(message));
}

/** Whether the connection broke, as it does when a server stops or restarts. */
export const isBroken = (error: unknown, url: string): boolean =>
  wasCut(error) ||
  networkCause(error, url) !== undefined ||
  GATEWAY_STATUSES.includes(statusOf(error) ?? 0);

/** Whether the request cannot have reached the server. */
export const wasNotSent = (error: unknown): boolean =>
  chainOf(error).some(({ code }: NodeJS.ErrnoException) => code === 'ECONNREFUSED');

function networkCause(error: unknown, url: string): string | undefined {
  const { host } = new URL(url);
  for (const { code, message } of chainOf(error) as NodeJS.ErrnoException[]) {
    if (code === 'ECONNREFUSED')
      return `The connection to ${ADDRESS_AT_END.exec(message)?.[0] ?? host} was refused. Start the server, or correct "url".`;
    if (code === 'ENOTFOUND' || code === 'EAI_AGAIN')
      return `The host ${host} was not found. Check "url" and your network.`;
    if (code === 'ERR_SSL_WRONG_VERSION_NUMBER' || code === 'ERR_SSL_PACKET_LENGTH_TOO_LONG')
      return `TLS failed: ${host} does not speak https. Check the scheme and port in "url".`;
    if (TLS_CODE.test(String(code)))
      return `TLS failed for ${host}: ${message}. If the certificate is your own, trust it through NODE_EXTRA_CA_CERTS.`;
    if (CLOSED_CODES.includes(String(code)))
      return `${host} closed the connection before it answered.`;
    if (UNREACHABLE_CODES.includes(String(code)))
      return `${host} could not be reached (${code}). Check your network and proxy settings.`;
    if (message === 'bad port')
      return `HTTP clients refuse to connect to the port of ${host}. Use another port.`;
  }
  return undefined;
}

function httpAdvice(status: number): string {
  if (status >= 500) return "The fault is on the server's side.";
  if (status >= 400) return 'Check "url" and "headers".';
  if (status >= 300)
    return 'A redirect to another origin is not followed: put the final address in "url".';
  return 'Check that "url" is an MCP endpoint.';
}

function httpCause(status: number, step: string): string {
  const advice = httpAdvice(status);
  return `The server answered HTTP ${status} ${STATUS_CODES[status] ?? ''} at ${step}. ${advice}`;
}

/** Whether the same address answers on the other remote transport. */
async function otherTransport(entry: RemoteEntry, http: Http): Promise<string | undefined> {
  const type = entry.type === 'sse' ? 'streamable-http' : 'sse';
  const trial = new Connection(
    remoteTransport({ ...entry, type }, http),
    type === 'sse' ? undefined : PROBE_MS,
  );
  const opened = trial.open(PROBE_MS).then(
    () => true,
    () => false,
  );
  const answers = await Promise.race([opened, sleep(PROBE_MS, false, { ref: false })]);
  await trial.close();
  return answers
    ? `The wrong transport is declared: this address speaks ${type}, not ${entry.type}. Set "type" to "${type}".`
    : undefined;
}

export async function remoteCause(
  error: unknown,
  entry: RemoteEntry,
  http: Http,
  step: string,
): Promise<string> {
  if (wasCut(error)) return `The response stream was cut before the server answered ${step}.`;
  const timeout = ownFailure(error);
  const status = statusOf(error);
  if (!timeout && !status) {
    const network = networkCause(error, entry.url) ?? networkCause(http.lastError, entry.url);
    if (network) return network;
  }
  const mayBeOtherTransport = timeout ? entry.type === 'sse' : (status ?? 0) < 500;
  if (step === 'the handshake' && mayBeOtherTransport) {
    const wrongTransport = await otherTransport(entry, http);
    if (wrongTransport) return wrongTransport;
  }
  if (timeout) return timeout.message;
  return status ? httpCause(status, step) : otherCause(error, step);
}
