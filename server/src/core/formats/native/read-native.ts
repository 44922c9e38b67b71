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
import { NATIVE_MANIFESTS } from '../detect';

export type NativeClient = (typeof NATIVE_MANIFESTS)[number]['client'];

export interface NativeManifest {
  client: NativeClient;
  object: JsonNode;
}

export interface NativeServer {
  client: NativeClient;
  member: Member;
}

export function nativeManifests(folder: Folder): NativeManifest[] {
  return NATIVE_MANIFESTS.flatMap(({ client, file }) => {
    const object = objectIn(folder.peek(file));
    return object ? [{ client, object }] : [];
  });
}

/** The paths in a native field that takes one path or several. */
export const pathsIn = (node: JsonNode | undefined): string[] =>
  (node?.items ?? [node])
    .filter(isString)
    .map(({ value }) => posix.normalize(value.replace(/^\$\{\w+\}\//, '')).replace(/\/$/, ''));

/** Servers under `mcpServers`, or straight at the top, as Claude Code allows. */
function serversIn(object: JsonNode | undefined): Member[] {
  return membersOf(field(object, 'mcpServers') ?? field(object, 'mcp_servers') ?? object).filter(
    ({ value }) => value.type === 'object',
  );
}

/** The MCP files that a native manifest names or implies. */
export function serverFilesOf({ client, object }: NativeManifest): string[] {
  const declared = field(object, 'mcpServers');
  if (client === 'gemini' || (declared && client !== 'claude-code')) return pathsIn(declared);
  return [...pathsIn(declared), client === 'cursor' ? 'mcp.json' : '.mcp.json'];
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
