// A tool's use of x-mcp-header, which copies a parameter into an HTTP header.
import { quote } from '../../secrets/masking';
import { isHeaderName } from '../../spec/server-entry';
import { isRecord } from '../../text/records';

/** Keywords whose values are data, so that a key inside them is no keyword. */
const DATA_KEYWORDS = ['default', 'const', 'enum', 'examples'];
const HEADER_TYPES = ['string', 'integer', 'boolean'];

interface Position {
  /** The names of the properties on the way here. */
  path: string[];
  /** The way here leads through "properties" alone. */
  reachable: boolean;
}

function headerFault(
  schema: Record<string, unknown>,
  { path, reachable }: Position,
  seen: Set<string>,
): string | undefined {
  const header = schema['x-mcp-header'];
  if (typeof header !== 'string' || !isHeaderName(header)) return 'is not a valid header name';
  if (!reachable || path.length === 0) return 'is not reached through "properties" alone';
  if (!HEADER_TYPES.includes(String(schema.type))) return 'is not on a string, integer or boolean';
  if (seen.has(header.toLowerCase())) return "repeats another parameter's";
  return undefined;
}

function faultsBelow(
  keyword: string,
  value: unknown,
  { path, reachable }: Position,
  seen: Set<string>,
): string[] {
  if (DATA_KEYWORDS.includes(keyword)) return [];
  if (keyword !== 'properties' || !isRecord(value))
    return faultsIn(value, { path, reachable: false }, seen);
  return Object.entries(value).flatMap(([name, property]) =>
    faultsIn(property, { path: [...path, name], reachable }, seen),
  );
}

/** Adds each header name that it meets to `seen`, in lower case. */
function faultsIn(schema: unknown, position: Position, seen: Set<string>): string[] {
  const { path } = position;
  if (Array.isArray(schema))
    return schema.flatMap((item) => faultsIn(item, { path, reachable: false }, seen));
  if (!isRecord(schema)) return [];
  const inner = Object.entries(schema).flatMap(([keyword, value]) =>
    faultsBelow(keyword, value, position, seen),
  );
  const header = schema['x-mcp-header'];
  if (header === undefined) return inner;
  const fault = headerFault(schema, position, seen);
  seen.add(String(header).toLowerCase());
  if (!fault) return inner;
  const parameter = quote(path.join('.'));
  const message = `has an x-mcp-header at ${parameter} that ${fault}, so HTTP clients drop the tool. Correct or remove it.`;
  return [message, ...inner];
}

/** Each fault completes a sentence that starts with the tool. */
export const headerFaults = (inputSchema: unknown): string[] =>
  faultsIn(inputSchema, { path: [], reachable: true }, new Set());
