import tls from 'node:tls';
import type { FetchLike } from '@modelcontextprotocol/client';
import { type Dispatcher, EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';
import type { RemoteEntry } from '../core/spec/server-entry';
import type { Grant } from '../protocol';
import { MAX_MESSAGE_BYTES, MESSAGE_TOO_LARGE, ServerFailure } from './host';

export interface Http {
  fetch: FetchLike;
  close(): Promise<void>;
  /** The newest network error. The SSE transport reports only its text. */
  lastError?: unknown;
}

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
      if (isEventStream && ['\n\n', '\r\n\r\n'].some((end) => Buffer.from(chunk).includes(end)))
        size = 0;
      controller.enqueue(chunk);
    },
  });
}

export function httpFor(
  entry: RemoteEntry,
  grant: Grant,
  log: (line: string) => void,
  onOverflow: (failure: ServerFailure) => void,
): Http {
  const { origin } = new URL(entry.url);
  const configured = Object.entries({ ...entry.headers, ...grant.headers })
    .map(([name, value]) => [name.toLowerCase(), Buffer.from(value).toString('latin1')] as const)
    .filter(([name]) => !/^(mcp-.*|host|content-length|transfer-encoding|connection)$/.test(name));
  const agent = agentFor(grant.network);
  // Added below redirects and OAuth, so that each single request is tested for its origin (§7.2.1).
  const dispatcher = agent.compose((dispatch) => (request, handler) => {
    if (new URL(request.origin ?? '').origin !== origin) return dispatch(request, handler);
    const generated = Object.entries(request.headers ?? {}).map(
      ([name, value]) => [name.toLowerCase(), value] as const,
    );
    const isFetchDefault = (name: string): boolean =>
      ['user-agent', 'accept-language'].includes(name);
    const headers = [
      ...generated.filter(([name]) => isFetchDefault(name)),
      ...configured,
      ...generated.filter(([name]) => !isFetchDefault(name)),
    ];
    return dispatch({ ...request, headers: Object.fromEntries(headers) }, handler);
  });
  const http: Http = {
    close: () => agent.destroy(),
    async fetch(url, init) {
      const response = await fetch(url, { ...(init as RequestInit), dispatcher }).catch(
        (error: unknown) => {
          http.lastError = error;
          throw error;
        },
      );
      const { status, statusText, body } = response;
      const target = new URL(url);
      log(`${init?.method ?? 'GET'} ${target.origin}${target.pathname} ${status}`);
      const isEventStream =
        response.headers.get('content-type')?.includes('text/event-stream') ?? false;
      return new Response(
        (body as ReadableStream<Uint8Array> | null)?.pipeThrough(capped(isEventStream, onOverflow)),
        { status, statusText, headers: [...response.headers] },
      );
    },
  };
  return http;
}
