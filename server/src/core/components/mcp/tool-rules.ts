// Rules on the tools that a running server offers. Their findings stand on its entry in mcp.json.
import { type Example, json } from '../../engine/examples';
import type { RuleDoc } from '../../engine/rule';
import { quote } from '../../secrets/masking';
import { isRecord, recordIn } from '../../text/records';
import { listed, nearMiss } from '../../text/words';
import { headerFaults } from './tool-headers';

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
  faults(subject: ToolSubject): string[];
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

const ANNOTATIONS = ['title', 'readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint'];

function meantAnnotation(key: string): string | undefined {
  if (ANNOTATIONS.includes(key)) return undefined;
  return nearMiss(key, ANNOTATIONS) ?? nearMiss(`${key}_hint`, ANNOTATIONS);
}

/** Keywords that can describe a parameter somewhere other than in "properties". */
const INDIRECT_KEYWORDS = ['allOf', 'anyOf', 'oneOf', '$ref', 'patternProperties'];

function requiredButUndescribed(schema: unknown): string[] {
  if (!isRecord(schema) || !Array.isArray(schema.required)) return [];
  if (INDIRECT_KEYWORDS.some((keyword) => keyword in schema)) return [];
  const properties = recordIn(schema.properties);
  return schema.required.map(String).filter((name) => !Object.hasOwn(properties, name));
}

export const TOOL_RULES: ToolRule[] = [
  {
    ...COMMON,
    id: 'tool-malformed',
    summary: 'A tool does not have the shape that MCP requires.',
    explanation:
      'A tool needs a name and an inputSchema of type object. Many clients refuse the whole list over one such tool; Pluglens sets it aside and shows the rest.',
    bad: tools({ inputSchema: undefined }),
    faults({ malformed }) {
      if (!malformed) return [];
      return [
        `is malformed (${malformed}), so clients drop it, and some drop all of this server's tools. Correct its definition.`,
      ];
    },
  },
  {
    ...COMMON,
    id: 'tool-name',
    summary: "A tool's name has characters or a length that clients may refuse.",
    explanation:
      'Names should have 1 to 128 letters, digits, underscores, hyphens and periods. Model providers refuse other names.',
    bad: tools({ name: 'search notes' }),
    faults({ tool: { name } }) {
      if (typeof name !== 'string' || /^[\w.-]{1,128}$/.test(name)) return [];
      return [
        'has a name that clients may refuse. Use 1 to 128 letters, digits, _, - and periods.',
      ];
    },
  },
  {
    ...COMMON,
    id: 'tool-repeated',
    summary: 'Two tools of a server have the same name.',
    explanation: 'A call names its tool, so only one of the two can ever be reached.',
    bad: tools({}, {}),
    faults({ repeated }) {
      if (!repeated) return [];
      return [
        'is listed more than once, so only one of them can be called. Give each its own name.',
      ];
    },
  },
  {
    ...COMMON,
    id: 'tool-input-schema',
    summary: "A tool's inputSchema is not valid JSON Schema.",
    explanation:
      'The schema is read as JSON Schema 2020-12 unless it declares another dialect. Model providers refuse a request that carries an invalid one. Remote references are never fetched.',
    bad: input({ properties: { text: { type: 'strnig' } } }),
    faults({ tool, malformed, schemaFault }) {
      if (malformed) return [];
      const fault = schemaFault(tool.inputSchema);
      if (!fault) return [];
      return [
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
    faults({ tool, malformed, schemaFault }) {
      if (malformed || tool.outputSchema === undefined) return [];
      const fault = schemaFault(tool.outputSchema);
      if (!fault) return [];
      return [`has an invalid outputSchema (${fault}), so calls may fail. Correct the schema.`];
    },
  },
  {
    ...COMMON,
    id: 'tool-header',
    summary: 'A tool misuses x-mcp-header.',
    explanation:
      'The value is a header name, unique in the tool whatever its case, on a string, integer or boolean that is reached through properties alone. HTTP clients must drop a tool that breaks this.',
    bad: input({ properties: { rate: { type: 'number', 'x-mcp-header': 'Rate' } } }),
    faults: ({ tool }) => headerFaults(tool.inputSchema),
  },
  {
    ...COMMON,
    id: 'tool-description-missing',
    summary: 'A tool has no description.',
    explanation:
      'A model chooses a tool by its description. With only a name to go on, it guesses.',
    bad: tools({ description: undefined }),
    faults({ tool, malformed }) {
      if (malformed) return [];
      const description = String(tool.description ?? '');
      if (description.trim() !== '') return [];
      return ['has no description, so a model must guess what it does. Add one.'];
    },
  },
  {
    ...COMMON,
    id: 'tool-required-unknown',
    summary: 'A tool requires a parameter that it does not describe.',
    explanation:
      'This is usually a parameter that was renamed in one place only. A model then never sends it, and every call fails.',
    bad: input({ properties: { text: { type: 'string' } }, required: ['query'] }),
    faults({ tool }) {
      const unknown = requiredButUndescribed(tool.inputSchema);
      if (unknown.length === 0) return [];
      const names = listed(unknown.slice(0, 5).map(quote));
      return [
        `requires ${names} without listing it in "properties", so a model will not send it. Describe it, or correct the name.`,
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
    faults({ tool }) {
      const faults: string[] = [];
      for (const key of Object.keys(recordIn(tool.annotations))) {
        const meant = meantAnnotation(key);
        if (!meant) continue;
        faults.push(
          `has the annotation ${quote(key)}, which clients ignore. Did you mean "${meant}"?`,
        );
      }
      return faults;
    },
  },
];

export function checkTool(subject: ToolSubject, label: string): ToolProblem[] {
  return TOOL_RULES.flatMap(({ id, faults }) =>
    faults(subject).map((fault) => ({ rule: id, message: `Tool ${label} ${fault}` })),
  );
}
