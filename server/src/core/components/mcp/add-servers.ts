import { type Change, editing } from '../../edits/change';
import { addMembers, jsonFile } from '../../edits/json-edits';
import type { Folder } from '../../files/folder';
import { schemaUrl } from '../../spec/agent-plugins';
import { field, objectIn } from '../../syntax/json';

/** Adds servers to an MCP file, creating it if need be. Nothing when an id is taken or the file is broken. */
export function addServers(
  folder: Folder,
  servers: Record<string, unknown>,
  file = 'mcp.json',
): Change | undefined {
  if (folder.isFree(file)) {
    const $schema = file === 'mcp.json' ? schemaUrl('mcp') : undefined;
    return {
      kind: 'create',
      file,
      text: jsonFile({ $schema, mcpServers: servers }, folder.peek('plugin.json')),
    };
  }
  const existing = field(objectIn(folder.peek(file)), 'mcpServers');
  if (existing?.type !== 'object' || Object.keys(servers).some((id) => field(existing, id)))
    return undefined;
  return editing(existing.source, [addMembers(existing, servers)]);
}
