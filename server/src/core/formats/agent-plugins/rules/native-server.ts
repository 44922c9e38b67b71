import type { ServerSubject } from '../../../components/mcp/server-fields';
import { json, remote } from '../../../engine/examples';
import { FOR_CLIENTS, type Rule } from '../../../engine/rule';
import type { Folder } from '../../../files/folder';
import { quote } from '../../../secrets/credentials';
import type { ServerEntry } from '../../../spec/server-entry';
import { field, headOf, valueOf } from '../../../syntax/json';
import { nativeManifests, nativeServers } from '../../native/read-native';
import { obstacleOf, toClaude } from '../../native/translate';
import { addServers } from '../add-servers';

const known = new WeakMap<Folder, ReadonlySet<string>>();

/** The ids that Claude Code finds in its own files, read once for all servers. */
function claudeServersIn(folder: Folder): ReadonlySet<string> {
  let ids = known.get(folder);
  if (!ids) {
    const manifests = nativeManifests(folder).filter(({ client }) => client === 'claude-code');
    ids = new Set(nativeServers(folder, manifests).map(({ member }) => member.name));
    known.set(folder, ids);
  }
  return ids;
}

export const clientNativeServer: Rule<ServerSubject> = {
  ...FOR_CLIENTS,
  id: 'client-native-server',
  summary: 'A server is missing from the native file that a client reads instead.',
  explanation:
    'Claude Code does not read mcp.json. It finds a server only in .mcp.json or its own manifest.',
  bad: remote({}),
  good: {
    ...remote({}),
    '.mcp.json': json({ mcpServers: { notes: { type: 'http', url: 'https://example.com/mcp' } } }),
  },
  check({ folder, id, object, shape, transport }, report) {
    if (claudeServersIn(folder).has(id)) return;
    const entry =
      shape.length === 0 && transport && field(object, 'type')?.value === transport
        ? (valueOf(object) as ServerEntry)
        : undefined;
    const native = entry && !obstacleOf(entry) ? toClaude(entry) : undefined;
    const added = native && addServers(folder, { [id]: native }, '.mcp.json');
    report(headOf(object), `${quote(id)} is not in .mcp.json. Add it there too.`, {
      fixes: [added && { title: 'Add it to .mcp.json', safety: 'unsafe', changes: [added] }],
    });
  },
};
