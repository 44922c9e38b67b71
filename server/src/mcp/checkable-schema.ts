// Rewrites a server's schema into one that Ajv compiles, and lists what had to be left out for that.
import { isRecord } from '../core/text/records';
import { shorten } from '../core/text/words';
import { COMPARES, comparisonsIn } from './close-comparisons';

type Keywords = Record<string, unknown>;

export interface Reading {
  /** Whether the dialect allows this keyword with this value. */
  allows(keyword: Keywords): boolean;
  isDraft4: boolean;
  /** The references that lead nowhere, as Ajv resolved them. */
  missingRefs: string[];
  skipsPatterns: boolean;
}

/** A part of a schema that is not checked. */
export interface Gap {
  /** Completes "Not checked: ". */
  text: string;
  /** Why the part is wrong, when it is not just beyond us. */
  fault?: string;
}

const HOLDS_SCHEMAS = new Set([
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else'],
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'contains'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
]);
const HOLDS_NAMED_SCHEMAS = new Set([
  ...['properties', 'patternProperties', 'dependentSchemas', 'dependencies'],
  ...['$defs', 'definitions'],
]);
/** Annotations, and keywords to which Ajv gives a meaning that JSON Schema does not. */
const ASSERTS_NOTHING = new Set([
  ...['title', 'description', 'default', 'examples', 'format', 'deprecated', '$comment'],
  ...['readOnly', 'writeOnly', '$schema', '$async', 'id', 'nullable'],
]);
const MAY_REFUSE_NULL = ['$ref', 'const', 'enum', 'allOf', 'anyOf', 'oneOf', 'not'];
/** Without the u flag, JavaScript reads these parts of other languages' patterns as plain letters. */
const FOREIGN_SYNTAX = /\\[AZzhHpPQRGKe]|\\[ux]\{|\[:\w+:\]/;

function syntaxFault(pattern: string, flags: string): string | undefined {
  try {
    new RegExp(pattern, flags);
    return undefined;
  } catch (error) {
    return (error as SyntaxError).message;
  }
}

/** Patterns such as `[\w-.]` are common, and only compile without the u flag. */
export const regExpOf = (pattern: string): RegExp =>
  new RegExp(pattern, syntaxFault(pattern, 'u') ? '' : 'u');

const quoted = (value: unknown): string => shorten(JSON.stringify(value), 80);

/** Draft-04 writes an exclusive bound as a flag beside the bound. */
function withNumericBounds(schema: Keywords): Keywords {
  const result = { ...schema };
  const bounds = { exclusiveMinimum: schema.minimum, exclusiveMaximum: schema.maximum };
  for (const [flag, bound] of Object.entries(bounds))
    if (typeof schema[flag] === 'boolean') result[flag] = schema[flag] ? bound : undefined;
  return result;
}

/** OpenAPI's `nullable: true` adds null to whatever else the schema takes. */
function allowingNull(schema: Keywords): Keywords {
  const result = { ...schema };
  if (schema.type !== undefined) result.type = [...new Set([schema.type, 'null'].flat())];
  const unlessNull: Keywords = {};
  for (const keyword of MAY_REFUSE_NULL) {
    unlessNull[keyword] = schema[keyword];
    result[keyword] = undefined;
  }
  result.allOf = [{ if: { type: 'null' }, else: unlessNull }];
  return result;
}

/** With a part left out, a subschema matches more. These keywords would then refuse good values. */
function loosen(schema: Keywords, keywordWithGap: string): void {
  schema.unevaluatedProperties = undefined;
  schema.unevaluatedItems = undefined;
  if (keywordWithGap === 'not') schema.not = undefined;
  if (keywordWithGap === 'if') schema.if = undefined;
  if (keywordWithGap === 'contains') schema.maxContains = undefined;
  if (keywordWithGap === 'patternProperties') schema.additionalProperties = undefined;
  if (keywordWithGap === 'prefixItems') schema.items = undefined;
  if (keywordWithGap === 'oneOf') {
    schema.anyOf ??= schema.oneOf;
    schema.oneOf = undefined;
  }
}

class Rewriter {
  readonly gaps: Gap[] = [];

  constructor(private readonly reading: Reading) {}

  private leaveOut(what: string, path: string[], why: string, fault?: string): undefined {
    const place = path.length > 0 ? ` at ${path.join('.')}` : '';
    this.gaps.push({ text: `${what}${place}, which ${why}`, fault });
    return undefined;
  }

  private pattern(pattern: string, path: string[]): string | undefined {
    const what = `the pattern ${quoted(pattern)}`;
    if (this.reading.skipsPatterns) return this.leaveOut(what, path, 'may take too long');
    if (!syntaxFault(pattern, 'u')) return pattern;
    const fault = syntaxFault(pattern, '');
    if (!fault && !FOREIGN_SYNTAX.test(pattern)) return pattern;
    return this.leaveOut(what, path, 'is no JavaScript regular expression', fault);
  }

  private reference(ref: string, path: string[]): string | undefined {
    const tail = ref.replace(/^(\.\.?\/)+|#$/g, '');
    const isMissing = tail !== '' && this.reading.missingRefs.some((each) => each.endsWith(tail));
    if (!isMissing) return ref;
    const what = `$ref ${quoted(ref)}`;
    const fault = ref.includes('json-schema.org/') ? undefined : `${what} is not in the schema`;
    return this.leaveOut(what, path, 'is not in the schema', fault);
  }

  private namedSchemas(keyword: string, schemas: Keywords, path: string[]): Keywords {
    const kept: [string, unknown][] = [];
    for (const [name, schema] of Object.entries(schemas)) {
      if (keyword === 'patternProperties' && this.pattern(name, path) === undefined) continue;
      const isListOfNames = keyword === 'dependencies' && Array.isArray(schema);
      kept.push([name, isListOfNames ? schema : this.schema(schema, [...path, name])]);
    }
    return Object.fromEntries(kept);
  }

  private valueOf(keyword: string, value: unknown, path: string[]): unknown {
    const inner = [...path, keyword];
    if (keyword === 'pattern' && typeof value === 'string') return this.pattern(value, path);
    if (keyword === '$ref' && typeof value === 'string') return this.reference(value, path);
    if (HOLDS_NAMED_SCHEMAS.has(keyword) && isRecord(value))
      return this.namedSchemas(keyword, value, inner);
    if (!HOLDS_SCHEMAS.has(keyword)) return value;
    if (!Array.isArray(value)) return this.schema(value, inner);
    return value.map((each, index) => this.schema(each, [...inner, String(index)]));
  }

  private keyword(keyword: string, written: unknown, path: string[]): unknown {
    const value = this.valueOf(keyword, written, path);
    if (value === undefined || this.reading.allows({ [keyword]: value })) return value;
    return this.leaveOut(`"${keyword}": ${quoted(written)}`, path, 'is not valid JSON Schema');
  }

  schema(schema: unknown, path: string[]): Keywords | boolean {
    if (typeof schema === 'boolean') return schema;
    if (!isRecord(schema)) return this.leaveOut(quoted(schema), path, 'is no schema') ?? true;
    const kept: [string, unknown][] = [];
    const keywordsWithGaps: string[] = [];
    for (const [keyword, value] of Object.entries(withNumericBounds(schema))) {
      if (value === undefined || ASSERTS_NOTHING.has(keyword)) continue;
      const gapsBefore = this.gaps.length;
      kept.push([keyword, this.keyword(keyword, value, path)]);
      if (this.gaps.length > gapsBefore) keywordsWithGaps.push(keyword);
    }
    const result = Object.fromEntries(kept);
    for (const keyword of keywordsWithGaps) loosen(result, keyword);
    const comparisons = comparisonsIn(result);
    result[COMPARES] = comparisons.length > 0 ? comparisons : undefined;
    if (this.reading.isDraft4 && typeof schema.id === 'string') result.$id = schema.id;
    return schema.nullable === true ? allowingNull(result) : result;
  }
}

export function checkableSchema(
  schema: unknown,
  reading: Reading,
): { checkable: Keywords | boolean; gaps: Gap[] } {
  const rewriter = new Rewriter(reading);
  return { checkable: rewriter.schema(schema, []), gaps: rewriter.gaps };
}
