import type { Subject } from '../../engine/component';
import { MANIFEST_FILE, MCP_FILE } from '../../spec/agent-plugins';
import { field, type JsonNode, objectIn } from '../../syntax/json';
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

export function packageSubject(base: Subject): PackageSubject {
  const { folder } = base;
  const natives = nativeManifests(folder);
  const others = nativeServers(folder, natives).filter(
    ({ member }) => member.source.file !== MCP_FILE,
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
