// Copies mcp.json's servers to where clients keep their own.
import { type Change, type Edit, editing, type Fix } from '../../edits/change';
import { addMembers, jsonFile } from '../../edits/json-edits';
import type { Folder } from '../../files/folder';
import { MANIFEST_FILE } from '../../spec/agent-plugins';
import type { ServerDialect } from '../../spec/server-dialects';
import type { ServerEntry } from '../../spec/server-entry';
import { field, type Member, membersOf } from '../../syntax/json';
import { areSame } from './same-value';
import { type Home, type Reader, SHARED_FILE } from './server-homes';
import { type NativeFields, type Spelt, toNative } from './to-native';
import { obstacleOf, serverToPortable } from './translate';

export const serversAt = ({ servers }: Home): Member[] =>
  membersOf(servers).filter(({ value }) => value.type === 'object');

export const hasServer = ({ homes }: Reader, id: string): boolean =>
  homes.some(({ servers }) => field(servers, id));

/** Where a client's new servers go: to a place of its own, if it has one. */
export function homeForNew({ homes, getsAllElsewhere }: Reader): Home | undefined {
  // What cannot be read may hold the servers already.
  const isUnsure = homes.some(({ obstacle, isIgnored }) => obstacle && !isIgnored);
  if (isUnsure || getsAllElsewhere) return undefined;
  const open = homes.filter(({ obstacle }) => !obstacle);
  return open.findLast(({ readers }) => readers.length === 1) ?? open.at(-1);
}

/** Who takes a server from a home. A client that has it in a later home takes it from there. */
export function readersOf(readers: readonly Reader[], home: Home, id: string): ServerDialect[] {
  const takesIt = ({ homes }: Reader): boolean =>
    homes.findLast(({ servers }) => field(servers, id)) === home;
  const takers = readers.filter(takesIt).map(({ dialect }) => dialect);
  return takers.length > 0 ? takers : home.readers;
}

const targetOf = (entry: ServerEntry): string[] =>
  entry.type === 'stdio' ? [entry.command, ...(entry.args ?? [])] : [entry.url];

/** The same command or address under a name that mcp.json does not use. */
export function aliasOf(
  { homes, dialect }: Reader,
  entry: ServerEntry,
  ids: readonly string[],
): Member | undefined {
  return homes.flatMap(serversAt).find((member) => {
    if (ids.includes(member.name)) return false;
    const theirs = serverToPortable({ client: dialect.client, member }).entry;
    return theirs !== undefined && areSame(targetOf(theirs), targetOf(entry));
  });
}

export function newServerAt(
  folder: Folder,
  { file, servers }: Home,
  dialect: ServerDialect,
  entry: ServerEntry,
): Spelt {
  const obstacle = obstacleOf(entry);
  if (obstacle) return { obstacle };
  const spelt = toNative(folder, entry, dialect);
  const saysTransport = membersOf(servers).some(({ value }) => field(value, 'transport'));
  if (spelt.fields?.type !== undefined && saysTransport && dialect.isUnknown) {
    const { type, ...rest } = spelt.fields;
    return { fields: { transport: type, ...rest } };
  }
  // Claude Code reads that file unasked, and drops an address without a type.
  if (spelt.fields?.url === undefined || file !== SHARED_FILE) return spelt;
  return { fields: { ...spelt.fields, type: spelt.fields.type ?? 'http' } };
}

/** One change to a home: new servers, and edits to those that it has. */
export function changeAt(
  folder: Folder,
  { file, servers, parent }: Home,
  added: ReadonlyMap<string, NativeFields>,
  edits: readonly Edit[] = [],
): Change | undefined {
  const mcpServers = Object.fromEntries(added);
  if (added.size === 0)
    return servers && edits.length > 0 ? editing(servers.source, [...edits]) : undefined;
  if (servers) return editing(servers.source, [...edits, addMembers(servers, mcpServers)]);
  if (parent) return editing(parent.source, [addMembers(parent, { mcpServers })]);
  return { kind: 'create', file, text: jsonFile({ mcpServers }, folder.peek(MANIFEST_FILE)) };
}

/** Gives a client one server that it lacks. */
export function addNativeFix(
  folder: Folder,
  reader: Reader,
  id: string,
  entry: ServerEntry,
): Fix | undefined {
  const home = homeForNew(reader);
  if (!home || hasServer(reader, id)) return undefined;
  const { fields } = newServerAt(folder, home, reader.dialect, entry);
  const change = fields && changeAt(folder, home, new Map([[id, fields]]));
  return change && { title: `Add it to ${home.file}`, safety: 'unsafe', changes: [change] };
}
