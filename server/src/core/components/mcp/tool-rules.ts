// Rules on what a running server does and offers. Their findings stand on its entry in mcp.json.
import { type Example, json, stdio } from '../../engine/examples';
import type { RuleDoc } from '../../engine/rule';
import { quote } from '../../secrets/credentials';
import { isHeaderName } from '../../spec/server-entry';
import { isRecord, recordIn } from '../../text/records';
import { listed, nearMiss } from '../../text/words';

/** A tool exactly as the server sent it. */
export type RawTool = Record<string, unknown>;

export interface ToolSubject {
  tool: RawTool;
  /** An earlier tool has the same name. */
  repeated: boolean;
  /** Why clients cannot read the tool at all, if they cannot. */
  malformed?: string;
  /** What makes a value no valid JSON Schema, if anything. */
  schemaFault(schema: unknown): string | undefined;
}

export interface ToolRule extends RuleDoc {
  /** Each fault completes a sentence that starts with the tool. */
  faults(subject: ToolSubject): (string | false | undefined)[];
}

export interface ToolProblem {
  rule: string;
  message: string;
}

const tools = (...changes: object[]): Example => ({
  'tools/list': json(
    changes.map((change) => ({
      name: 'search',
      description: 'Finds notes.',
      inputSchema: { type: 'object' },
      ...change,
    })),
  ),
});
const input = (schema: object): Example => tools({ inputSchema: { type: 'object', ...schema } });
const COMMON = { severity: 'warning', spec: 'MCP, Tools', good: tools({}) } as const;

/** Keywords whose values are data, so that a key inside them is no keyword. */
const DATA_KEYWORDS = ['default', 'const', 'enum', 'examples'];

function headerFaults(
  schema: unknown,
  path: string[],
  reachable: boolean,
  seen: Set<string>,
): string[] {
  if (Array.isArray(schema)) return schema.flatMap((item) => headerFaults(item, path, false, seen));
  if (!isRecord(schema)) return [];
  const inner = Object.entries(schema).flatMap(([keyword, value]) => {
    if (keyword === 'properties' && isRecord(value))
      return Object.entries(value).flatMap(([name, each]) =>
        headerFaults(each, [...path, name], reachable, seen),
      );
    return DATA_KEYWORDS.includes(keyword) ? [] : headerFaults(value, path, false, seen);
  });
  const header = schema['x-mcp-header'];
  if (header === undefined) return inner;
  let fault: string | undefined;
  if (typeof header !== 'string' || !isHeaderName(header)) fault = 'is not a valid header name';
  else if (!reachable || path.length === 0) fault = 'is not reached through "properties" alone';
  else if (!['string', 'integer', 'boolean'].includes(String(schema.type)))
    fault = 'is not on a string, integer or boolean';
  else if (seen.has(header.toLowerCase())) fault = "repeats another parameter's";
  seen.add(String(header).toLowerCase());
  return fault
    ? [
        `has an x-mcp-header at ${quote(path.join('.'))} that ${fault}, so HTTP clients drop the tool. Correct or remove it.`,
        ...inner,
      ]
    : inner;
}

const ANNOTATIONS = ['title', 'readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint'];

export const TOOL_RULES: ToolRule[] = [
  {
    ...COMMON,
    id: 'tool-malformed',
    summary: 'A tool does not have the shape that MCP requires.',
    explanation:
      'A tool needs a name and an inputSchema of type object. Many clients refuse the whole list over one such tool; Pluglens sets it aside and shows the rest.',
    bad: tools({ inputSchema: undefined }),
    faults: ({ malformed }) => [
      malformed &&
        `is malformed (${malformed}), so clients drop it, and some drop all of this server's tools. Correct its definition.`,
    ],
  },
  {
    ...COMMON,
    id: 'tool-name',
    summary: "A tool's name has characters or a length that clients may refuse.",
    explanation:
      'Names should have 1 to 128 letters, digits, underscores, hyphens and periods. Model providers refuse other names.',
    bad: tools({ name: 'search notes' }),
    faults: ({ tool: { name } }) => [
      typeof name === 'string' &&
        !/^[\w.-]{1,128}$/.test(name) &&
        'has a name that clients may refuse. Use 1 to 128 letters, digits, _, - and periods.',
    ],
  },
  {
    ...COMMON,
    id: 'tool-repeated',
    summary: 'Two tools of a server have the same name.',
    explanation: 'A call names its tool, so only one of the two can ever be reached.',
    bad: tools({}, {}),
    faults: ({ repeated }) => [
      repeated &&
        'is listed more than once, so only one of them can be called. Give each its own name.',
    ],
  },
  {
    ...COMMON,
    id: 'tool-input-schema',
    summary: "A tool's inputSchema is not valid JSON Schema.",
    explanation:
      'The schema is read as JSON Schema 2020-12 unless it declares another dialect. Model providers refuse a request that carries an invalid one. Remote references are never fetched.',
    bad: input({ properties: { text: { type: 'strnig' } } }),
    faults: ({ tool, malformed, schemaFault }) => {
      const fault = malformed ? undefined : schemaFault(tool.inputSchema);
      return [
        fault &&
          `has an invalid inputSchema (${fault}), so clients may refuse it. Correct the schema.`,
      ];
    },
  },
  {
    ...COMMON,
    id: 'tool-output-schema',
    summary: "A tool's outputSchema is not valid JSON Schema.",
    explanation: 'Clients check structured results against it, and fail the call when they cannot.',
    bad: tools({ outputSchema: { type: 'object', required: 'total' } }),
    faults: ({ tool, malformed, schemaFault }) => {
      const fault =
        malformed || tool.outputSchema === undefined ? undefined : schemaFault(tool.outputSchema);
      return [
        fault && `has an invalid outputSchema (${fault}), so calls may fail. Correct the schema.`,
      ];
    },
  },
  {
    ...COMMON,
    id: 'tool-header',
    summary: 'A tool misuses x-mcp-header.',
    explanation:
      'The value is a header name, unique in the tool whatever its case, on a string, integer or boolean that is reached through properties alone. HTTP clients must drop a tool that breaks this.',
    bad: input({ properties: { rate: { type: 'number', 'x-mcp-header': 'Rate' } } }),
    faults: ({ tool }) => headerFaults(tool.inputSchema, [], true, new Set()),
  },
  {
    ...COMMON,
    id: 'tool-description-missing',
    summary: 'A tool has no description.',
    explanation:
      'A model chooses a tool by its description. With only a name to go on, it guesses.',
    bad: tools({ description: undefined }),
    faults: ({ tool: { description }, malformed }) => [
      !malformed &&
        !String(description ?? '').trim() &&
        'has no description, so a model must guess what it does. Add one.',
    ],
  },
  {
    ...COMMON,
    id: 'tool-required-unknown',
    summary: 'A tool requires a parameter that it does not describe.',
    explanation:
      'This is usually a parameter that was renamed in one place only. A model then never sends it, and every call fails.',
    bad: input({ properties: { text: { type: 'string' } }, required: ['query'] }),
    faults: ({ tool: { inputSchema: schema } }) => {
      if (
        !isRecord(schema) ||
        !Array.isArray(schema.required) ||
        ['allOf', 'anyOf', 'oneOf', '$ref', 'patternProperties'].some(
          (keyword) => keyword in schema,
        )
      )
        return [];
      const unknown = schema.required
        .map(String)
        .filter((name) => !isRecord(schema.properties) || !Object.hasOwn(schema.properties, name));
      return [
        unknown.length > 0 &&
          `requires ${listed(unknown.slice(0, 5).map(quote))} without listing it in "properties", so a model will not send it. Describe it, or correct the name.`,
      ];
    },
  },
  {
    ...COMMON,
    id: 'tool-annotation-misspelt',
    summary: "A tool's annotation is misspelt.",
    explanation:
      'Clients drop keys that they do not know. A tool with "readOnly" instead of "readOnlyHint" is treated as one that may destroy data.',
    bad: tools({ annotations: { readOnly: true } }),
    good: tools({ annotations: { readOnlyHint: true } }),
    faults: ({ tool: { annotations } }) =>
      Object.keys(recordIn(annotations)).map((key) => {
        const meant = ANNOTATIONS.includes(key)
          ? undefined
          : (nearMiss(key, ANNOTATIONS) ?? nearMiss(`${key}_hint`, ANNOTATIONS));
        return (
          meant &&
          `has the annotation ${quote(key)}, which clients ignore. Did you mean "${meant}"?`
        );
      }),
  },
];

export function checkTool(subject: ToolSubject, label: string): ToolProblem[] {
  return TOOL_RULES.flatMap(({ id, faults }) =>
    faults(subject)
      .filter((fault) => !!fault)
      .map((fault) => ({ rule: id, message: `Tool ${label} ${fault}` })),
  );
}

export const serverFailed: RuleDoc = {
  id: 'server-failed',
  severity: 'warning',
  summary: 'A valid server did not connect.',
  explanation:
    "This appears only after you have connected the server. The message names the cause, and the server's log has the rest. Clients load the other components and usually say nothing.",
  spec: 'Agent Plugins §7.2.2',
  bad: stdio({ args: ['-e', 'process.exit(1)'] }),
  good: {},
};

export const serverStrayOutput: RuleDoc = {
  id: 'server-stray-output',
  severity: 'warning',
  summary: 'A stdio server prints something other than MCP messages.',
  explanation:
    'Standard output carries the protocol. Pluglens survives a stray whole line, but not every client does. Log to standard error.',
  spec: 'MCP, stdio transport',
  bad: stdio({ args: ['-e', 'console.log("Listening")'] }),
  good: {},
};

export const LIVE_RULES = [serverFailed, serverStrayOutput];
