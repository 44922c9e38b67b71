// The command line as a host: running the command is the consent, and its flags give the secrets.
import { createHash } from 'node:crypto';
import os from 'node:os';
import path from 'node:path';
import type { Part } from '../core/engine/verdict';
import { isHeaderName, isHeaderValue } from '../core/spec/server-entry';
import { listed } from '../core/text/words';
import { Gate } from '../mcp/gate';
import { endTreesOnExit } from '../mcp/process-tree';
import { Session } from '../mcp/session';
import type { Grant } from '../protocol';
import { progress, warn } from './output';

export const LIVE_OPTIONS = {
  timeout: { type: 'string', default: '60' },
  'data-dir': { type: 'string' },
  env: { type: 'string', multiple: true },
  header: { type: 'string', multiple: true },
} as const;

export interface LiveValues {
  timeout: string;
  'data-dir'?: string;
  env?: string[];
  header?: string[];
}

export function dataDirOf(root: string, values: LiveValues): string {
  if (values['data-dir'] !== undefined) return path.resolve(values['data-dir']);
  const { LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  const base =
    LOCALAPPDATA ??
    XDG_DATA_HOME ??
    path.join(
      os.homedir(),
      process.platform === 'darwin' ? 'Library/Application Support' : '.local/share',
    );
  return path.join(
    base,
    'pluglens',
    'data',
    `${path.basename(root)}-${createHash('sha256').update(root).digest('hex').slice(0, 12)}`,
  );
}

/** Values come only from variables, and a wrong flag is never echoed: it may be the secret itself. */
function passedOn(
  flag: 'env' | 'header',
  given: string[],
  servers: readonly Part[],
): { id: string; name: string; value: string }[] {
  return given.map((text) => {
    const form =
      flag === 'env'
        ? /^(?<id>.+):(?<name>[A-Za-z_]\w*)$/
        : /^(?<id>.+):(?<name>[^:=]+)=(?<variable>[A-Za-z_]\w*)$/;
    const { id = '', name = '', variable = name } = form.exec(text)?.groups ?? {};
    if (!isHeaderName(name))
      throw new Error(
        `--${flag} takes ${flag === 'env' ? 'server:NAME' : 'server:Header-Name=VARIABLE'}, naming a variable of yours and never its value.`,
      );
    const type = servers.find((server) => server.name === id)?.entry?.type;
    if (!type)
      throw new Error(
        `--${flag} names a server that does not load. The servers are: ${listed(servers.map((server) => server.name)) || 'none'}.`,
      );
    if ((type === 'stdio') !== (flag === 'env'))
      throw new Error(
        `"${id}" is ${type === 'stdio' ? 'a stdio server: use --env' : 'a remote server: use --header'}.`,
      );
    const value = process.env[variable];
    if (value === undefined)
      throw new Error(`The variable for --${flag} ${id}:${name} is not set.`);
    if (flag === 'header' && !isHeaderValue(value))
      throw new Error(
        `The variable for --header ${id}:${name} has a line break or control character.`,
      );
    return { id, name, value };
  });
}

/** Connects the chosen servers, hands their sessions to `use`, and leaves no process behind. */
export async function withSessions<T>(
  root: string,
  servers: readonly Part[],
  chosen: readonly Part[],
  values: LiveValues,
  use: (sessions: Map<string, Session>) => T | Promise<T>,
): Promise<T> {
  const timeoutMs = Number(values.timeout) * 1000;
  if (!(timeoutMs > 0 && timeoutMs <= 86_400_000))
    throw new Error('--timeout takes a number of seconds, above 0 and up to a day.');
  const [env, headers] = [
    passedOn('env', values.env ?? [], servers),
    passedOn('header', values.header ?? [], servers),
  ];
  const sessions = new Map<string, Session>();
  const changed = (): void => {
    const waiting = [...sessions].filter(([, { live }]) => live.status === 'connecting');
    progress(waiting.map(([id, { live }]) => `${id}: ${live.detail ?? 'queued'}`).join('; '));
  };
  for (const { name: id, entry } of chosen) {
    const own = (passed: typeof env): Record<string, string> =>
      Object.fromEntries(
        passed.filter((each) => each.id === id).map(({ name, value }) => [name, value]),
      );
    const grant: Grant = {
      dataDir: dataDirOf(root, values),
      timeoutMs,
      env: own(env),
      headers: own(headers),
      network: { systemCertificates: true },
    };
    if (entry) sessions.set(id, new Session({ root, entry, grant }, { changed }));
  }
  endTreesOnExit();
  // The HTTP library announces its proxy support as experimental.
  process.removeAllListeners('warning');
  try {
    const gate = new Gate();
    await Promise.all([...sessions.values()].map((session) => gate.pass(() => session.connect())));
    for (const [id, { live }] of sessions) {
      if (live.status !== 'connected')
        warn(
          `${id}: ${live.detail}${live.status === 'needs-auth' ? ` Pass it with --header ${id}:Authorization=VARIABLE.` : ''}`,
        );
      if (live.stray) warn(`${id}: ${live.stray}`);
    }
    return await use(sessions);
  } finally {
    await Promise.all([...sessions.values()].map((session) => session.close()));
  }
}
