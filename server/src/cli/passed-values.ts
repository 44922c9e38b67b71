// The --env and --header flags, which pass the user's variables on to a server.
import type { Part } from '../core/engine/verdict';
import { variableNames } from '../core/spec/native-entry';
import { isHeaderName, isHeaderValue } from '../core/spec/server-entry';
import { listed } from '../core/text/words';

type Flag = 'env' | 'header';

/** One variable or header for the server `id`. */
interface Passed {
  id: string;
  name: string;
  value: string;
}

const FORMS: Record<Flag, { usage: string; pattern: RegExp }> = {
  env: {
    usage: 'server:NAME',
    pattern: /^(?<id>.+):(?<name>[A-Za-z_]\w*)$/,
  },
  header: {
    usage: 'server:Header-Name=VARIABLE',
    pattern: /^(?<id>.+):(?<name>[^:=]+)=(?<variable>[A-Za-z_]\w*)$/,
  },
};

function requireServerFor(flag: Flag, id: string, name: string, servers: readonly Part[]): void {
  const entry = servers.find((server) => server.name === id)?.entry;
  if (!entry) {
    const names = listed(servers.map((server) => server.name)) || 'none';
    throw new Error(`--${flag} names a server that does not load. The servers are: ${names}.`);
  }
  const { type } = entry;
  if (flag === 'env' && variableNames(entry).includes(name)) return;
  if (type === 'stdio' && flag !== 'env') throw new Error(`"${id}" is a stdio server: use --env.`);
  if (type !== 'stdio' && flag !== 'header')
    throw new Error(`"${id}" is a remote server: use --header.`);
}

function readFlag(flag: Flag, text: string, servers: readonly Part[]): Passed {
  const { usage, pattern } = FORMS[flag];
  const { id = '', name = '', variable = name } = pattern.exec(text)?.groups ?? {};
  if (!isHeaderName(name))
    throw new Error(`--${flag} takes ${usage}, naming a variable of yours and never its value.`);
  requireServerFor(flag, id, name, servers);
  const value = process.env[variable];
  if (value === undefined) throw new Error(`The variable for --${flag} ${id}:${name} is not set.`);
  if (flag === 'header' && !isHeaderValue(value))
    throw new Error(
      `The variable for --header ${id}:${name} has a line break or control character.`,
    );
  return { id, name, value };
}

/** Values come only from variables, and a wrong flag is never echoed: it may be the secret itself. */
export function passedOn(flag: Flag, given: string[], servers: readonly Part[]): Passed[] {
  return given.map((text) => readFlag(flag, text, servers));
}

/** One server's share of the values, by name. */
export function passedTo(id: string, passed: Passed[]): Record<string, string> {
  const own = passed.filter((each) => each.id === id);
  return Object.fromEntries(own.map(({ name, value }) => [name, value]));
}
