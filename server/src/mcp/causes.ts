// Turns what the SDK throws into the cause that an author can act on.
import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  InsufficientScopeError,
  ProtocolError,
  SdkHttpError,
  SseError,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import type { RemoteEntry, ServerEntry } from '../core/spec/server-entry';
import { messageOf, shorten } from '../core/text/words';
import { Connection, PROBE_MS, remoteTransport } from './connection';
import { ServerFailure } from './host';
import type { Http } from './http';
import type { Secrets } from './log';
import type { StdioTransport } from './stdio';

/** An error and everything that it wraps. */
function chainOf(error: unknown, depth = 0): Error[] {
  if (!(error instanceof Error) || depth > 8) return [];
  const {
    cause,
    data,
    errors = [],
  } = error as { cause?: unknown; data?: { cause?: unknown }; errors?: unknown[] };
  return [error, ...[cause, data?.cause, ...errors].flatMap((inner) => chainOf(inner, depth + 1))];
}

function statusOf(error: unknown): number | undefined {
  return chainOf(error)
    .map((each) =>
      each instanceof SdkHttpError ? each.status : each instanceof SseError ? each.code : undefined,
    )
    .find(Boolean);
}

export const needsSignIn = (error: unknown): boolean =>
  statusOf(error) === 401 ||
  chainOf(error).some(
    (each) => each instanceof UnauthorizedError || each instanceof InsufficientScopeError,
  );

export const wantsNewEra = (error: unknown): boolean =>
  chainOf(error).some((each) => each instanceof ProtocolError && each.code === -32022);

function networkCause(error: unknown, url: string): string | undefined {
  const { host } = new URL(url);
  for (const { code, message } of chainOf(error) as NodeJS.ErrnoException[]) {
    if (code === 'ECONNREFUSED')
      return `The connection to ${/[\d.]+:\d+$/.exec(message)?.[0] ?? host} was refused. Start the server, or correct "url".`;
    if (code === 'ENOTFOUND' || code === 'EAI_AGAIN')
      return `The host ${host} was not found. Check "url" and your network.`;
    if (code === 'ERR_SSL_WRONG_VERSION_NUMBER' || code === 'ERR_SSL_PACKET_LENGTH_TOO_LONG')
      return `TLS failed: ${host} does not speak https. Check the scheme and port in "url".`;
    if (/CERT|^ERR_(SSL|TLS)|^UNABLE_TO_/.test(String(code)))
      return `TLS failed for ${host}: ${message}. If the certificate is your own, trust it through NODE_EXTRA_CA_CERTS.`;
    if (/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/.test(String(code)))
      return `${host} closed the connection before it answered.`;
    if (/^(ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT)$/.test(String(code)))
      return `${host} could not be reached (${code}). Check your network and proxy settings.`;
    if (message === 'bad port')
      return `HTTP clients refuse to connect to the port of ${host}. Use another port.`;
  }
  return undefined;
}

function httpCause(status: number, step: string): string {
  const advice =
    status >= 500
      ? "The fault is on the server's side."
      : status >= 400
        ? 'Check "url" and "headers".'
        : status >= 300
          ? 'A redirect to another origin is not followed: put the final address in "url".'
          : 'Check that "url" is an MCP endpoint.';
  return `The server answered HTTP ${status} ${STATUS_CODES[status] ?? ''} at ${step}. ${advice}`;
}

/** The last lines of standard error, without the stack frames that would crowd out the message. */
function lastWords(lines: readonly string[], secrets: Secrets): string {
  const telling = lines
    .filter(
      (line) =>
        !/^\s+at |^Node\.js v|^node:internal|^\s+throw |^\s*[\^~}\]]+\s*$|^\s+(code|errno|syscall|requireStack|url):/.test(
          line,
        ),
    )
    .slice(-5);
  return telling.length > 0
    ? ` Its standard error ended with:\n${telling.map((line) => `  ${shorten(secrets.clean(line).trim(), 300)}`).join('\n')}`
    : '';
}

const otherCause = (error: unknown, step: string): string =>
  `${error instanceof ProtocolError ? `The server answered ${step} with error ${error.code}` : `The connection failed at ${step}`}: ${messageOf(error)}`;

/** Whether the same address answers on the other remote transport. */
async function otherTransport(entry: RemoteEntry, http: Http): Promise<string | undefined> {
  const type = entry.type === 'sse' ? 'streamable-http' : 'sse';
  const trial = new Connection(
    remoteTransport({ ...entry, type }, http),
    type === 'sse' ? undefined : PROBE_MS,
  );
  const answers = await Promise.race([
    trial.open(PROBE_MS).then(
      () => true,
      () => false,
    ),
    sleep(PROBE_MS, false, { ref: false }),
  ]);
  await trial.close();
  return answers
    ? `The wrong transport is declared: this address speaks ${type}, not ${entry.type}. Set "type" to "${type}".`
    : undefined;
}

/** Where a session stood when it failed. */
export interface Scene {
  entry: ServerEntry;
  step: string;
  wasConnected: boolean;
  secrets: Secrets;
  process?: StdioTransport;
  http?: Http;
}

export async function diagnose(
  error: unknown,
  { entry, step, wasConnected, secrets, process, http }: Scene,
): Promise<string> {
  const own = chainOf(error).find((each) => each instanceof ServerFailure);
  if (own && !own.isTimeout) return own.message;
  if (process) {
    const partial = process.unfinished().trim();
    const stalled =
      own &&
      own.message +
        (partial
          ? ` It printed ${secrets.quote(partial)} on standard output without a line end.`
          : '');
    const when = wasConnected ? 'after it had connected' : `before it answered ${step}`;
    return (
      (stalled ??
        (process.exit ? `The server ${process.exit} ${when}.` : otherCause(error, step))) +
      lastWords(process.lastErrors, secrets)
    );
  }
  if (entry.type === 'stdio' || !http) return otherCause(error, step);
  const status = statusOf(error);
  const network =
    own || status
      ? undefined
      : (networkCause(error, entry.url) ?? networkCause(http.lastError, entry.url));
  const mayBeOther =
    step === 'the handshake' && !network && (own ? entry.type === 'sse' : (status ?? 0) < 500);
  return (
    network ??
    (mayBeOther ? await otherTransport(entry, http) : undefined) ??
    own?.message ??
    (status ? httpCause(status, step) : otherCause(error, step))
  );
}
