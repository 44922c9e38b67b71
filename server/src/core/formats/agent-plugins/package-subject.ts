import type { Subject } from '../../engine/component';
import type { Folder } from '../../files/folder';
import { MANIFEST_FILE, MCP_FILE } from '../../spec/agent-plugins';
import { type JsonNode, objectIn } from '../../syntax/json';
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
  return {
    ...base,
    manifest: objectIn(folder.peek(MANIFEST_FILE)),
    natives,
    nativeServers: others,
  };
}
