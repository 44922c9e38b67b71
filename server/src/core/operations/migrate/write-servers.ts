import { type Change, editing } from '../../edits/change';
import { addMembers, setValue } from '../../edits/json-edits';
import { addServers } from '../../formats/agent-plugins/add-servers';
import { specOf } from '../../formats/agent-plugins/spec-of';
import { chooseServers } from '../../formats/native/choose-servers';
import { nativeServers, pathsIn, serverFilesOf } from '../../formats/native/read-native';
import { quote } from '../../secrets/credentials';
import { schemaUrl } from '../../spec/agent-plugins';
import { field, objectIn } from '../../syntax/json';
import { count } from '../../text/words';
import { CLIENT_NAMES, type Migration } from './migration';

const KEPT_AS = 'mcp.native.json';

/** Moves a native root mcp.json aside, and points the manifests that read it at its new name. */
function setAside({ natives, apply }: Migration): void {
  const pointers = natives()
    .filter((manifest) => serverFilesOf(manifest).includes('mcp.json'))
    .flatMap(({ object }): Change[] => {
      const declared = field(object, 'mcpServers');
      const named = (declared?.items ?? [declared]).filter(
        (node) => node && pathsIn(node)[0] === 'mcp.json',
      );
      const edits = declared
        ? named.flatMap((node) => (node ? [setValue(node, `./${KEPT_AS}`)] : []))
        : [addMembers(object, { mcpServers: `./${KEPT_AS}` })];
      return [editing(object.source, edits)];
    });
  apply(`Kept the native mcp.json as ${KEPT_AS}, and pointed its manifests there.`, ...pointers, {
    kind: 'move',
    from: 'mcp.json',
    to: KEPT_AS,
  });
}

/** Returns true when a native root mcp.json is in the way and could be replaced. */
export function writeServers(migration: Migration, replaceMcp: boolean): boolean {
  const { folder, report } = migration;
  const existing = objectIn(folder.peek('mcp.json'));
  if (field(existing, '$schema')?.value === schemaUrl('mcp', specOf(folder).version)) return false;
  const natives = migration.natives();
  for (const file of new Set([...natives.flatMap(serverFilesOf), '.mcp.json'])) {
    const isImplied = file === '.mcp.json' || file === 'mcp.json';
    if (!objectIn(folder.peek(file)) && !(isImplied && folder.isFree(file)))
      report.left.push(
        `The servers in ${file}: the file is missing, outside the plugin or not valid JSON.`,
      );
  }
  const { candidates, chosen: servers } = chooseServers(
    nativeServers(folder, natives, existing ? ['mcp.json'] : []),
  );
  for (const { member, entry, obstacle, notes, winner } of candidates) {
    const label = `Server ${quote(member.name)} in ${member.source.file}`;
    if (!winner)
      report.left.push(...(obstacle ? [obstacle] : notes).map((note) => `${label} ${note}.`));
    else if (JSON.stringify(winner.entry) !== JSON.stringify(entry))
      report.decided.push(`${label} differs. ${CLIENT_NAMES[winner.client]}'s is used.`);
  }
  if (!folder.isFree('mcp.json')) {
    const canReplace = !!existing && folder.isFree(KEPT_AS);
    if (!canReplace || !replaceMcp) {
      const remedy = canReplace
        ? ` Choose to replace it (--replace-mcp) and its content is kept as ${KEPT_AS}.`
        : '';
      report.left.push(
        `mcp.json is a native file, and one file cannot serve both formats. It is left alone, so portable clients load no server.${remedy}`,
      );
      return canReplace;
    }
    setAside(migration);
  }
  const added = servers.size > 0 ? addServers(folder, Object.fromEntries(servers)) : undefined;
  if (added) migration.apply(`Created mcp.json with ${count(servers.size, 'server')}.`, added);
  return false;
}
