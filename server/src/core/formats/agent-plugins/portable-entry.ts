import type { Folder } from '../../files/folder';
import { serverFields } from '../../components/mcp/server-fields';
import type { ServerEntry } from '../../spec/server-entry';
import { field, type Member, valueOf } from '../../syntax/json';
import { specOf } from './spec-of';

/** A server of mcp.json, if it has the right shape and spells its type as the specification does. */
export function portableEntry(folder: Folder, member: Member): ServerEntry | undefined {
  const { object, shape, transport } = serverFields(member, specOf(folder).mcp);
  if (shape.length > 0 || !transport) return undefined;
  if (field(object, 'type')?.value !== transport) return undefined;
  return valueOf(object) as ServerEntry;
}
