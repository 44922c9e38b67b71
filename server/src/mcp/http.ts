import tls from 'node:tls';
import { extractWWWAuthenticateParams, type FetchLike } from '@modelcontextprotocol/client';
import { type Dispatcher, EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';
import type { RemoteEntry } from '../core/spec/server-entry';
import type { Grant } from '../protocol';
import { MAX_MESSAGE_BYTES, MESSAGE_TOO_LARGE, ServerFailure } from './host';
import { repairBody } from './http-repair';

/** What a server asked for in its WWW-Authenticate header. */
export interface Challenge {
  error?: string;
  scope?: string;
  resourceMetadataUrl?: string;
}

export interface HttpEvents {
  log(line: string): void;
  fatal(failure: ServerFailure): void;
  /** A fault that Pluglens gets past, and some clients do not. */
  repaired(warning: string): void;
}

export interface Http {
  fetch: FetchLike;
  close(): Promise<void>;
  /** The newest network error. The SSE transport reports only its text. */
  lastError?: unknown;
  /** From the newest 401 or 403. The SDK's errors do not carry it. */
  challenge?: Challenge;
}

/** Headers that the protocol or HTTP itself sets, whatever an entry says. */
const RESERVED_HEADER = /^(mcp-.*|host|content-length|transfer-encoding|connection)$/;
/** Headers that fetch adds by itself, and that an entry may replace. */
const FETCH_DEFAULTS = ['user-agent', 'accept-language'];

function agentFor({
  proxy,
  noProxy,
  strictSSL = true,
  systemCertificates,
}: Grant['network']): Dispatcher {
  // Node has this from 22.15, which recent editors bring.
  const { getCACertificates } = tls as { getCACertificates?: (store: string) => string[] };
  const trust = {
    rejectUnauthorized: strictSSL,
    ca:
      systemCertificates && getCACertificates
        ? ['default', 'system'].flatMap((store) => getCACertificates(store))
        : undefined,
  };
  const direct = noProxy ?? process.env.no_proxy ?? process.env.NO_PROXY ?? '';
  const options = {
    httpProxy: proxy,
    httpsProxy: proxy,
    connect: trust,
    requestTls: trust,
    proxyTls: trust,
    bodyTimeout: 0,
  };
  return new EnvHttpProxyAgent({
    ...options,
    noProxy: direct === '*' ? direct : `${direct},localhost,127.0.0.1,[::1]`,
  });
}

function endsAnEvent(chunk: Uint8Array): boolean {
  const bytes = Buffer.from(chunk);
  return bytes.includes('\n\n') || bytes.includes('\r\n\r\n');
}

/** Counts each event of a stream alone, since a stream may rightly stay open for ever. */
function capped(
  isEventStream: boolean,
  onOverflow: (failure: ServerFailure) => void,
): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_MESSAGE_BYTES) {
        const failure = new ServerFailure(MESSAGE_TOO_LARGE);
        onOverflow(failure);
        throw failure;
      }
      if (isEventStream && endsAnEvent(chunk)) size = 0;
      controller.enqueue(chunk);
    },
  });
}

/** Sends the entry's headers to its own origin, and to no other. */
function withHeaders(agent: Dispatcher, entry: RemoteEntry, grant: Grant): Dispatcher {
  const { origin } = new URL(entry.url);
  const configured = Object.entries({ ...entry.headers, ...grant.headers })
    .map(([name, value]) => [name.toLowerCase(), Buffer.from(value).toString('latin1')] as const)
    .filter(([name]) => !RESERVED_HEADER.test(name));
  // Added below redirects and OAuth, so that each single request is tested for its origin (§7.2.1).
  return agent.compose((dispatch) => (request, handler) => {
    if (new URL(request.origin ?? '').origin !== origin) return dispatch(request, handler);
    const generated = Object.entries(request.headers ?? {}).map(
      ([name, value]) => [name.toLowerCase(), value] as const,
    );
    const headers = [
      ...generated.filter(([name]) => FETCH_DEFAULTS.includes(name)),
      ...configured,
      ...generated.filter(([name]) => !FETCH_DEFAULTS.includes(name)),
    ];
    return dispatch({ ...request, headers: Object.fromEntries(headers) }, handler);
  });
}

function challengeIn(response: Response): Challenge {
  const { error, scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
  return { error, scope, resourceMetadataUrl: resourceMetadataUrl?.href };
}

export function httpFor(entry: RemoteEntry, grant: Grant, events: HttpEvents): Http {
  const agent = agentFor(grant.network);
  const dispatcher = withHeaders(agent, entry, grant);
  const http: Http = {
    close: () => agent.destroy(),
    async fetch(url, init) {
      const response = await fetch(url, { ...(init as RequestInit), dispatcher }).catch(
        (error: unknown) => {
          http.lastError = error;
          throw error;
        },
      );
      http.lastError = undefined;
      const { status, statusText } = response;
      const target = new URL(url);
      events.log(`${init?.method ?? 'GET'} ${target.origin}${target.pathname} ${status}`);
      const isEventStream =
        response.headers.get('content-type')?.includes('text/event-stream') ?? false;
      const cappedBody = (response.body as ReadableStream<Uint8Array> | null)?.pipeThrough(
        capped(isEventStream, (failure) => events.fatal(failure)),
      );
      const body =
        cappedBody && repairBody(cappedBody, isEventStream, (warning) => events.repaired(warning));
      const answer = new Response(body, { status, statusText, headers: [...response.headers] });
      if (status === 401 || status === 403) http.challenge = challengeIn(answer);
      return answer;
    },
  };
  return http;
}
