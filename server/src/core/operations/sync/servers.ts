// The servers' half of a sync: mcp.json's servers, in each client's own files.
import { type Change, type Edit, merged } from '../../edits/change';
import type { Files } from '../../files/files';
import { Folder } from '../../files/folder';
import { portableEntry } from '../../formats/agent-plugins/portable-entry';
import {
  aliasOf,
  changeAt,
  hasServer,
  homeForNew,
  newServerAt,
  serversAt,
} from '../../formats/native/copy-servers';
import { type Home, type Reader, serverReaders } from '../../formats/native/server-homes';
import type { NativeFields } from '../../formats/native/to-native';
import { updateServer } from '../../formats/native/update-server';
import { quote } from '../../secrets/masking';
import { MCP_FILE } from '../../spec/agent-plugins';
import type { NativeClient, ServerEntry } from '../../spec/server-entry';
import { field, membersOf, objectIn } from '../../syntax/json';

export interface SyncedServers {
  /** Their paths count from the plugin's root. */
  changes: Change[];
  /** What is kept or left out, as sentences for the author. */
  notes: string[];
}

interface Sync {
  folder: Folder;
  /** Every name in mcp.json, and the entries that are sound enough to copy. */
  ids: string[];
  entries: Map<string, ServerEntry>;
  notes: string[];
}

function editsAt({ folder, ids, entries, notes }: Sync, home: Home): Edit[] {
  return serversAt(home).flatMap(({ name, value }) => {
    const label = `Server ${quote(name)} in ${home.file}`;
    if (!ids.includes(name)) notes.push(`${label} is not in mcp.json, and is kept.`);
    const entry = entries.get(name);
    if (!entry) return [];
    const update = updateServer(folder, entry, value, home.readers);
    for (const note of update.notes) notes.push(`${label} ${note}.`);
    return update.edits;
  });
}

/** The servers that a client lacks, as its home for new ones spells them. */
function lackedBy(sync: Sync, reader: Reader, home: Home): [string, NativeFields][] {
  const { folder, ids, entries, notes } = sync;
  const lacked: [string, NativeFields][] = [];
  for (const [id, entry] of entries) {
    if (hasServer(reader, id)) continue;
    const label = `Server ${quote(id)} is not written to ${home.file}`;
    const alias = aliasOf(reader, entry, ids);
    const { fields, obstacle } = newServerAt(folder, home, entry);
    if (alias) notes.push(`${label}: it is there as ${quote(alias.name)}.`);
    else if (fields) lacked.push([id, fields]);
    else notes.push(`${label}: it ${obstacle}.`);
  }
  return lacked;
}

function additions(sync: Sync, readers: readonly Reader[]): Map<Home, Map<string, NativeFields>> {
  const added = new Map<Home, Map<string, NativeFields>>();
  for (const reader of readers) {
    const home = homeForNew(reader);
    // What cannot be read may hold the servers already.
    const isUnsure = reader.homes.some(({ obstacle, isIgnored }) => obstacle && !isIgnored);
    if (!home || isUnsure || reader.readsPortable) continue;
    added.set(home, new Map([...(added.get(home) ?? []), ...lackedBy(sync, reader, home)]));
  }
  return added;
}

/**
 * Give it the files with every new manifest in them: Gemini's servers go into its manifest.
 * With Claude Code in `create`, .mcp.json is made even where that client has no manifest.
 */
export function syncServers(
  files: Files,
  { create }: { create: readonly NativeClient[] },
): SyncedServers {
  const folder = new Folder(files);
  const readers = serverReaders(folder, create.includes('claude-code'));
  const homes = [...new Set(readers.flatMap((reader) => reader.homes))];
  if (homes.length === 0) return { changes: [], notes: [] };

  const portable = objectIn(folder.peek(MCP_FILE));
  const servers = field(portable, 'mcpServers');
  if (!folder.isFree(MCP_FILE) && servers?.type !== 'object')
    return { changes: [], notes: ['No server is written: mcp.json has no readable "mcpServers".'] };
  if (servers && folder.isFileIgnored(MCP_FILE))
    return { changes: [], notes: ['Git ignores mcp.json, so nothing is copied from it.'] };
  if (servers && !field(portable, '$schema'))
    return { changes: [], notes: ['No server is written: mcp.json has no "$schema".'] };

  const members = membersOf(servers);
  const ids = members.map(({ name }) => name);
  const sync: Sync = { folder, ids, entries: new Map(), notes: [] };
  for (const member of members) {
    const entry = portableEntry(folder, member);
    if (entry) sync.entries.set(member.name, entry);
    else sync.notes.push(`Server ${quote(member.name)} is not copied: it has faults in mcp.json.`);
  }
  for (const { file, obstacle } of homes)
    if (obstacle && ids.length > 0)
      sync.notes.push(`No server is written to ${file}: it ${obstacle}.`);

  const added = additions(sync, readers);
  const changes = homes.flatMap(
    (home) => changeAt(folder, home, added.get(home) ?? new Map(), editsAt(sync, home)) ?? [],
  );
  return { changes: merged(changes), notes: [...new Set(sync.notes)] };
}
