// One server's entry, sorted into the fields that rules look at.
import { type Transport, transportNamed, transportOfUrl } from '../../spec/server-entry';
import {
  field,
  isString,
  type JsonNode,
  type JsonString,
  type Member,
  membersOf,
  stringField,
} from '../../syntax/json';
import { fieldsOf, type Schema } from '../../syntax/schema';
import { faultyField, type ShapeFault, shapeFaults } from '../../syntax/shape';
import { nearMiss } from '../../text/words';
import type { ReferringSubject } from '../common/subjects';

export interface ServerFields {
  id: string;
  object: JsonNode;
  /** The declared transport, or the one that the other fields point to. */
  transport?: Transport;
  shape: ShapeFault[];
  command?: JsonString;
  cwd?: JsonString;
  url?: JsonString;
  args: JsonString[];
  env: Member[];
  headers: Member[];
}

export interface ServerSubject extends ServerFields, ReferringSubject {}

function transportOf(object: JsonNode): Transport | undefined {
  const type = field(object, 'type')?.value ?? field(object, 'transport')?.value;
  const meant = typeof type === 'string' ? nearMiss(type, ['stdio', 'streamable-http']) : undefined;
  const named = transportNamed(type) ?? transportNamed(meant);
  if (named) return named;
  const url =
    stringField(object, 'url') ??
    stringField(object, 'httpUrl') ??
    stringField(object, 'serverUrl');
  if (field(object, 'command')) return url ? undefined : 'stdio';
  return url && type === undefined ? transportOfUrl(url.value) : undefined;
}

/** `fileSchema` defines each transport's entry under that transport's name. */
export function serverFields(
  { name: id, value: object }: Member,
  fileSchema: Schema,
): ServerFields {
  const transport = transportOf(object);
  const schema = transport && fileSchema.definitions?.[transport];
  // A field of the other transport is reported as unknown, and not checked any further.
  const allowed = (name: string): JsonNode | undefined =>
    !schema || fieldsOf(schema).includes(name) ? field(object, name) : undefined;
  const text = (name: string): JsonString | undefined => allowed(name) && stringField(object, name);
  const faults = shapeFaults(object, schema ?? { type: 'object' }, `Server ${JSON.stringify(id)}`);
  return {
    id,
    object,
    transport,
    shape: faults.filter((fault) => faultyField(fault, object) !== 'type'),
    command: text('command'),
    cwd: text('cwd'),
    url: text('url'),
    args: allowed('args')?.items?.filter(isString) ?? [],
    env: membersOf(allowed('env')),
    headers: membersOf(allowed('headers')),
  };
}

export const serversIn = (root: JsonNode | undefined): Member[] =>
  membersOf(field(root, 'mcpServers'));
