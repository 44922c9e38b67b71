import type { Subject } from '../../engine/component';
import type { Folder } from '../../files/folder';
import { MANIFEST_FILE, MCP_FILE } from '../../spec/agent-plugins';
import { field, type JsonNode, objectIn } from '../../syntax/json';
import type { Spot } from '../../text/source';
import {
  type NativeManifest,
  nativeManifests,
  type NativeServer,
  nativeServers,
} from '../native/read-native';

/** The portable files beside the native ones. */
export interface PackageSubject extends Subject {
  manifest?: JsonNode;
  /** The `mcpServers` object of mcp.json. */
  servers?: JsonNode;
  natives: NativeManifest[];
  nativeServers: NativeServer[];
}

/** A file that git ignores is the author's own. No user gets it, and no fix may copy from it. */
function isShipped(folder: Folder, { source }: Spot): boolean {
  return !folder.isFileIgnored(source.file);
}

export function packageSubject(base: Subject): PackageSubject {
  const { folder } = base;
  const natives = nativeManifests(folder).filter(({ object }) => isShipped(folder, object));
  const others = nativeServers(folder, natives).filter(
    ({ member }) => member.source.file !== MCP_FILE && isShipped(folder, member),
  );
  const mcp = others.length > 0 ? objectIn(folder.peek(MCP_FILE)) : undefined;
  return {
    ...base,
    manifest: objectIn(folder.peek(MANIFEST_FILE)),
    servers: field(mcp, 'mcpServers'),
    natives,
    nativeServers: others,
  };
}
