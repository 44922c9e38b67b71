import {
  type Client,
  ProtocolError,
  specTypeSchemas,
  type StandardSchemaV1,
} from '@modelcontextprotocol/client';
import { checkTool } from '../core/components/mcp/tool-rules';
import { quote } from '../core/secrets/masking';
import { isRecord, recordIn } from '../core/text/records';
import { figure, oneLine } from '../core/text/words';
import type { LiveTool } from '../protocol';
import { refuseTooDeep } from './depth';
import { MAX_ITEMS, MAX_MESSAGE_BYTES, ServerFailure } from './host';
import { schemaFault } from './schemas';

type Item = Record<string, unknown>;

/** The SDK's own schemas throw for a whole list over one bad item, and strip misspelt keys. */
const AS_SENT: StandardSchemaV1<Item> = {
  '~standard': {
    version: 1,
    vendor: 'pluglens',
    validate: (value) => ({ value: recordIn(value) }),
  },
};

const MOST_PAGES = 10_000;
const MOST_BYTES = 4 * MAX_MESSAGE_BYTES;
const METHOD_NOT_FOUND = -32601;

/** Every page of a list, raw. A server that never answers one of these is ended by the session's deadline. */
export async function listAll(
  client: Client,
  method: string,
  key: string,
  timeout: number,
): Promise<Item[]> {
  const items: Item[] = [];
  const cursors = new Set<unknown>();
  let cursor: string | undefined;
  let bytes = 0;
  do {
    cursors.add(cursor);
    const params = cursor === undefined ? {} : { cursor };
    const page: Item = await client
      .request({ method, params }, AS_SENT, { timeout })
      .catch((error: unknown) => {
        // Many servers announce resources or prompts and then do not list them.
        if (key !== 'tools' && error instanceof ProtocolError && error.code === METHOD_NOT_FOUND)
          return { [key]: [] };
        throw error;
      });
    refuseTooDeep(page, method);
    const listed = page[key];
    if (!Array.isArray(listed))
      throw new ServerFailure(`The answer to ${method} has no "${key}" list.`);
    if (items.length + listed.length > MAX_ITEMS)
      throw new ServerFailure(
        `The server lists more than Pluglens's limit of ${figure(MAX_ITEMS)} ${key}, and was cut off.`,
      );
    bytes += JSON.stringify(listed).length;
    if (bytes > MOST_BYTES)
      throw new ServerFailure(
        `The server's ${key} take more than Pluglens's limit of 64 MiB, and it was cut off.`,
      );
    items.push(...listed.map(recordIn));
    cursor = typeof page.nextCursor === 'string' ? page.nextCursor : undefined;
    if (cursor !== undefined && (cursors.has(cursor) || cursors.size >= MOST_PAGES))
      throw new ServerFailure(
        `The pages of ${method} never end, so the server was cut off. Leave out "nextCursor" on the last page.`,
      );
  } while (cursor !== undefined);
  return items;
}

function malformation(tool: Item, isOldEra: boolean): string | undefined {
  const [issue] = specTypeSchemas.Tool['~standard'].validate(tool).issues ?? [];
  if (issue) {
    const path = (issue.path ?? [])
      .map((step) => String(typeof step === 'object' ? step.key : step))
      .join('.');
    return issue.message.includes('received undefined')
      ? `"${path}" is missing`
      : `"${path}": ${issue.message.replace('Invalid input: ', '')}`;
  }
  if (isOldEra && isRecord(tool.outputSchema) && tool.outputSchema.type !== 'object')
    return '"outputSchema.type" must be "object" in this protocol revision';
  return undefined;
}

export function checkedTools(
  definitions: Item[],
  isOldEra: boolean,
  overHttp: boolean,
): LiveTool[] {
  const seen = new Set<unknown>();
  const tools: LiveTool[] = [];
  for (const [index, definition] of definitions.entries()) {
    const name = typeof definition.name === 'string' ? definition.name : `#${index + 1}`;
    const malformed = malformation(definition, isOldEra);
    const repeated = seen.has(name);
    seen.add(name);
    const found = checkTool({ tool: definition, repeated, malformed, schemaFault }, quote(name));
    const problems = found.map((problem) => ({ ...problem, message: oneLine(problem.message) }));
    const dropped = overHttp && !isOldEra && problems.some(({ rule }) => rule === 'tool-header');
    tools.push({ name, definition, problems, usable: !malformed && !repeated && !dropped });
  }
  return tools;
}

/** Each list that the server says it has. `enter` is told which one is being waited for. */
export async function listOffers(
  client: Client,
  timeout: number,
  enter: (method: string) => void,
): Promise<Record<'tools' | 'prompts' | 'resources', Record<string, unknown>[]>> {
  const offers = client.getServerCapabilities() ?? {};
  const fetchList = async (
    offered: unknown,
    method: string,
    key: string,
  ): Promise<Record<string, unknown>[]> => {
    if (!offered) return [];
    enter(method);
    return listAll(client, method, key, timeout);
  };
  const tools = await fetchList(offers.tools, 'tools/list', 'tools');
  const prompts = await fetchList(offers.prompts, 'prompts/list', 'prompts');
  const resources = [
    ...(await fetchList(offers.resources, 'resources/list', 'resources')),
    ...(await fetchList(offers.resources, 'resources/templates/list', 'resourceTemplates')),
  ];
  return { tools, prompts, resources };
}
