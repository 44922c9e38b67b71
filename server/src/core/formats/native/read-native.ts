import { posix } from 'node:path';
import type { Folder } from '../../files/folder';
import {
  field,
  isString,
  type JsonNode,
  type Member,
  membersOf,
  objectIn,
} from '../../syntax/json';
import type { NativeClient, NativeFormat } from './native-format';
import { NATIVE_MANIFESTS } from './native-formats';

export interface NativeManifest {
  format: NativeFormat;
  client: NativeClient;
  object: JsonNode;
}

export interface NativeServer {
  client: NativeClient;
  member: Member;
}

export function nativeManifests(folder: Folder): NativeManifest[] {
  return NATIVE_MANIFESTS.flatMap(({ format, file }) => {
    const object = objectIn(folder.peek(file));
    return object ? [{ format, client: format.id, object }] : [];
  });
}

/** A native path as we write paths: without a root placeholder, `./` or a closing slash. */
const plainPath = (written: string): string =>
  posix.normalize(written.replace(/^\$\{\w+\}\//, '')).replace(/\/$/, '');

/** The paths in a native field that takes one path or several. */
export function pathsIn(node: JsonNode | undefined): string[] {
  const values = node?.items ?? [node];
  return values.filter(isString).map(({ value }) => plainPath(value));
}

/** Servers under `mcpServers`, or straight at the top, as Claude Code allows. */
function serversIn(object: JsonNode | undefined): Member[] {
  return membersOf(field(object, 'mcpServers') ?? field(object, 'mcp_servers') ?? object).filter(
    ({ value }) => value.type === 'object',
  );
}

/** The MCP files that a native manifest names or implies. */
export function serverFilesOf({ format: { serverFile }, object }: NativeManifest): string[] {
  const declared = field(object, 'mcpServers');
  const readsDefault = serverFile && (serverFile.always || !declared);
  return readsDefault ? [...pathsIn(declared), serverFile.path] : pathsIn(declared);
}

/** Every server that a native client would find, with the earlier manifests' first. */
export function nativeServers(
  folder: Folder,
  manifests: readonly NativeManifest[],
  alsoIn: readonly string[] = [],
): NativeServer[] {
  const read = new Set<string>();
  const fromFile = (client: NativeClient, file: string): NativeServer[] => {
    const object = read.has(file) ? undefined : objectIn(folder.peek(file));
    read.add(file);
    return serversIn(object).map((member) => ({ client, member }));
  };
  const declared = manifests.flatMap((manifest) => [
    ...serversIn(field(manifest.object, 'mcpServers')).map((member) => ({
      client: manifest.client,
      member,
    })),
    ...serverFilesOf(manifest).flatMap((file) => fromFile(manifest.client, file)),
  ]);
  return [
    ...declared,
    ...fromFile('claude-code', '.mcp.json'),
    ...alsoIn.flatMap((file) => fromFile('cursor', file)),
  ];
}
