import { HIDDEN } from '../core/secrets/masking';
import {
  descendants,
  field,
  headOf,
  type JsonNode,
  parseJson,
  spotOf,
  valueOf,
  valueWith,
} from '../core/syntax/json';
import { Failure } from '../core/text/failure';
import { isRecord, recordIn } from '../core/text/records';
import { Source, type Spot, textOf } from '../core/text/source';
import { oneLine } from '../core/text/words';
import { exactNumber, isRounded } from './exact-numbers';
import { checkValue, type ValueProblem } from './schemas';

export interface Arguments {
  /** For sending: a long number is in the form that `withExactNumbers` writes out. */
  value: Record<string, unknown>;
  problems: { at: Spot; message: string }[];
  /** What the schema demands and could not be checked. It does not stop a call. */
  unchecked: { at: Spot; message: string }[];
}

const holdsRoundedNumber = (node: JsonNode): boolean =>
  descendants(node).some((each) => each.type === 'number' && isRounded(textOf(each)));

/** The deepest node along a path that the text has. */
function nodeAt(root: JsonNode, path: string[]): JsonNode {
  let node = root;
  for (const key of path) node = field(node, key) ?? node.items?.[Number(key)] ?? node;
  return node;
}

/** Reads a tool's arguments from JSON text and checks them against its inputSchema. */
export function checkArguments(text: string, inputSchema: unknown): Arguments {
  const source = new Source('arguments', text);
  const document = parseJson(source);
  const invalid = (at: Spot, message: string): Arguments => ({
    value: {},
    problems: [{ at, message }],
    unchecked: [],
  });
  if (document instanceof Failure) return invalid(source.spot(0, 0), `The text ${document.cause}.`);
  const { root } = document;
  const [fault] = document.faults;
  if (fault || !root)
    return invalid(fault ?? source.spot(0, 0), 'The arguments are not valid JSON.');
  const value = valueOf(root);
  if (!isRecord(value)) return invalid(spotOf(root), 'The arguments must be a JSON object.');
  const verdict = checkValue(inputSchema, value, 'The arguments', (path) =>
    holdsRoundedNumber(nodeAt(root, path)),
  );
  const placed = ({ path, message, isKey }: ValueProblem): Arguments['problems'][number] => {
    const node = nodeAt(root, path);
    const at = isKey || node.type === 'object' ? headOf(node) : spotOf(node);
    return { at, message: oneLine(message) };
  };
  const problems = verdict.problems.map(placed);
  const gaps = verdict.unchecked.map((message) => ({
    at: headOf(root),
    message: oneLine(message),
  }));
  const unchecked = [...gaps, ...verdict.doubts.map(placed)];
  const exact = valueWith(root, (number) => exactNumber(textOf(number)));
  return { value: recordIn(exact), problems, unchecked };
}

/** A masked default would be sent as it stands. */
const isUsable = (value: unknown): boolean =>
  value !== undefined && !JSON.stringify(value).includes(HIDDEN);

/** A first value for a schema: its required parameters, and those with a default. */
export function sampleOf(schema: unknown, depth = 0): unknown {
  if (!isRecord(schema) || depth > 5) return null;
  const first = (list: unknown): unknown => (Array.isArray(list) ? list[0] : undefined);
  const candidates = [schema.default, schema.const, first(schema.examples), first(schema.enum)];
  const given = candidates.find(isUsable);
  if (given !== undefined) return given;
  switch (first(schema.type) ?? schema.type) {
    case 'string':
      return '';
    case 'number':
    case 'integer':
      return schema.minimum ?? 0;
    case 'boolean':
      return false;
    case 'array':
      return [];
    case 'object': {
      const required: unknown[] = Array.isArray(schema.required) ? schema.required : [];
      const wanted = Object.entries(recordIn(schema.properties)).filter(
        ([name, each]) => required.includes(name) || isUsable(recordIn(each).default),
      );
      return Object.fromEntries(wanted.map(([name, each]) => [name, sampleOf(each, depth + 1)]));
    }
    default:
      return sampleOf(first(schema.anyOf ?? schema.oneOf), depth + 1);
  }
}
