import { fieldsOf, type Schema } from '../../syntax/schema';
import { own } from '../../text/records';
import { nearMiss } from '../../text/words';

/** Other clients' names for our fields. */
const ALIASES: Record<string, string> = {
  servers: 'mcpServers',
  transport: 'type',
  httpUrl: 'url',
  serverUrl: 'url',
  environment: 'env',
  arguments: 'args',
  cmd: 'command',
  http_headers: 'headers',
  workingDirectory: 'cwd',
  website: 'url',
  homepage: 'url',
  mail: 'email',
  tags: 'keywords',
  repo: 'repository',
};

/** Fields that a client's or Pluglens's own listing has, and that get pasted back into the package. */
export const SNAPSHOT_FIELDS = ['status', 'loaded', 'tools', 'prompts', 'resources'];

export function meantField(name: string, schema: Schema): string | undefined {
  const fields = fieldsOf(schema);
  const alias = own(ALIASES, name);
  if (alias !== undefined && fields.includes(alias)) return alias;
  return nearMiss(name, fields);
}
