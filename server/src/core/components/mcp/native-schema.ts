// The schema of one client's MCP file, from the fields that its dialect takes.
import everyField from '../../../../../schemas/native/mcp-server.schema.json';
import type { ServerDialect } from '../../spec/server-dialects';
import type { Schema } from '../../syntax/schema';

const FIELDS: Record<string, Schema> = everyField.properties;

function entrySchema({ types }: ServerDialect, names: string[], required: string[] = []): Schema {
  const properties = Object.fromEntries(names.map((name) => [name, FIELDS[name] ?? {}]));
  const type = { ...FIELDS.type, enum: types && Object.keys(types) };
  return { type: 'object', required, properties: { type, ...properties } };
}

/** Each transport's entry is defined under that transport's name, as in the portable schema. */
export function nativeSchema(dialect: ServerDialect): Schema {
  const { name, stdioFields, remoteFields } = dialect;
  const server = entrySchema(dialect, [...stdioFields, ...remoteFields]);
  const remote = entrySchema(dialect, remoteFields, ['url']);
  const mcpServers = {
    type: 'object',
    description: `The MCP servers that ${name} gets from this plugin, by name.`,
    additionalProperties: server,
  };
  return {
    type: 'object',
    properties: { mcpServers },
    additionalProperties: server,
    definitions: {
      stdio: entrySchema(dialect, stdioFields, ['command']),
      'streamable-http': remote,
      sse: remote,
    },
  };
}
