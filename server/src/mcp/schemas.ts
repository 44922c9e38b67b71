// Checks values against a tool's schemas. No reference is ever fetched.
import vm from 'node:vm';
import { Ajv, type AnySchema, type ErrorObject, type Options } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { isRecord } from '../core/text/records';
import { listed, messageOf } from '../core/text/words';

/** `path` leads to the value that the problem is about. */
export interface ValueProblem {
  path: string[];
  message: string;
  /** The problem is the member's name, not its value. */
  isKey?: boolean;
}

const OPTIONS: Options = {
  strict: false,
  allErrors: true,
  logger: false,
  validateSchema: false,
  code: { optimize: false },
};
const MOST_MS = 1000;
/** Only compiling shows a reference to nothing or a broken pattern. */
const NEEDS_COMPILING = /"(\$ref|pattern|patternProperties)":/;
const IN_BRANCH_OF_CHOICE = /\/(anyOf|oneOf)\/\d/;

function dialectOf(schema: unknown): typeof Ajv | undefined {
  const declared =
    isRecord(schema) && typeof schema.$schema === 'string' ? schema.$schema : '2020-12';
  if (declared.includes('2020-12')) return Ajv2020;
  if (declared.includes('2019-09')) return Ajv2019;
  if (/draft-0[67]/.test(declared)) return Ajv;
  return undefined;
}

const withoutDialect = (schema: unknown): AnySchema =>
  isRecord(schema) ? { ...schema, $schema: undefined, $async: undefined } : (schema as AnySchema);

/** A fresh instance each time: two tools may use one $id for different things. */
const compile = (Dialect: typeof Ajv, schema: unknown): ReturnType<Ajv['compile']> =>
  new Dialect({ ...OPTIONS, meta: false, formats: fullFormats }).compile(withoutDialect(schema));

/** A server's pattern can take for ever on an innocent value. Only the VM can interrupt that. */
const withinTime = <T>(work: () => T): T =>
  vm.runInNewContext('work()', { work }, { timeout: MOST_MS }) as T;

const metaCheckers = new Map<typeof Ajv, Ajv>();

/** What makes a value no valid JSON Schema, if anything. */
export function schemaFault(schema: unknown): string | undefined {
  const Dialect = dialectOf(schema);
  // A dialect that we cannot read is not thereby wrong.
  if (!Dialect) return undefined;
  const checker = metaCheckers.get(Dialect) ?? new Dialect({ ...OPTIONS, allErrors: false });
  metaCheckers.set(Dialect, checker);
  try {
    const bare = withoutDialect(schema);
    const first = checker.validateSchema(bare) ? undefined : checker.errors?.[0];
    if (first) {
      const place = first.instancePath.slice(1).replaceAll('/', '.') || 'it';
      return `${place} ${describe(first)}`;
    }
    if (NEEDS_COMPILING.test(JSON.stringify(schema)))
      new Dialect({ ...OPTIONS, meta: false, unicodeRegExp: false }).compile(bare);
    return undefined;
  } catch (error) {
    const { missingRef } = error as { missingRef?: string };
    if (missingRef?.includes('json-schema.org/')) return undefined;
    return missingRef === undefined
      ? messageOf(error)
      : `$ref ${JSON.stringify(missingRef)} is not in the schema`;
  }
}

function describe({ keyword, params, message }: ErrorObject): string {
  if (keyword === 'enum') {
    const allowed = (params.allowedValues as unknown[]).slice(0, 12);
    const written = allowed.map((value) => JSON.stringify(value));
    return `must be ${listed(written, 'or')}`;
  }
  if (keyword === 'const') return `must be ${JSON.stringify(params.allowedValue)}`;
  return message ?? 'is not valid';
}

function problemOf(error: ErrorObject, whole: string): ValueProblem {
  const path = error.instancePath
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const label = (keys: string[]): string =>
    keys.length > 0 ? JSON.stringify(keys.join('.')) : whole;
  const extra: unknown = error.params.additionalProperty ?? error.params.unevaluatedProperty;
  if (typeof extra === 'string')
    return {
      path: [...path, extra],
      isKey: true,
      message: `${label([...path, extra])} is not allowed here.`,
    };
  if (error.keyword === 'required')
    return {
      path,
      message: `${label([...path, String(error.params.missingProperty)])} is required.`,
    };
  return { path, message: `${label(path)} ${describe(error)}.` };
}

/** Nothing when the schema cannot be used, which the tool's own findings then explain. */
export function valueProblems(
  schema: unknown,
  value: unknown,
  whole: string,
): ValueProblem[] | undefined {
  try {
    const validate = compile(dialectOf(schema) ?? Ajv2020, schema);
    const errors = withinTime(() => (validate(value) ? [] : (validate.errors ?? [])));
    // Each failed branch of a choice would read like a demand of its own.
    const telling = errors.filter(
      ({ schemaPath, keyword }) => !IN_BRANCH_OF_CHOICE.test(schemaPath) && keyword !== 'if',
    );
    const shown = telling.length > 0 ? telling : errors;
    return shown.slice(0, 50).map((error) => problemOf(error, whole));
  } catch {
    return undefined;
  }
}
