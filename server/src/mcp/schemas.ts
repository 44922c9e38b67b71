// Checks values against a tool's schemas. No reference is ever fetched.
import vm from 'node:vm';
import {
  Ajv,
  type AnySchema,
  type ErrorObject,
  type FuncKeywordDefinition,
  type Options,
  type ValidateFunction,
} from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { isRecord } from '../core/text/records';
import { listed, messageOf } from '../core/text/words';
import { checkableSchema, type Gap, regExpOf } from './checkable-schema';
import { closeKeywords, COMPARES, type Comparison, holdsHugeNumber } from './close-comparisons';

/** `path` leads to the value that the problem is about. */
export interface ValueProblem {
  path: string[];
  message: string;
  /** The problem is the member's name, not its value. */
  isKey?: boolean;
  keyword: string;
}

export interface Verdict {
  problems: ValueProblem[];
  /** A sentence for each part of the schema that could not be applied. */
  unchecked: string[];
  /** The comparisons that a long number leaves open. They fail nothing. */
  doubts: ValueProblem[];
}

/** Whether a number at or below this path lost digits when it was read. */
type IsRounded = (path: string[]) => boolean;

type OnComparison = (comparisons: Comparison[], value: unknown, pointer: string) => void;

const OPTIONS: Options = {
  strict: false,
  allErrors: true,
  // Or every object would have a "constructor" and a "toString".
  ownProperties: true,
  logger: false,
  validateSchema: false,
  // In JSON Schema a format only annotates.
  validateFormats: false,
  // Or 19.99 would be no multiple of 0.01.
  multipleOfPrecision: 6,
  code: { optimize: false, regExp: Object.assign(regExpOf, { code: 'regExpOf' }) },
};
const MOST_MS = 1000;
const MOST_MISSING_REFS = 20;
const MOST_GAPS = 10;
/** Only compiling shows a reference to nothing or a broken pattern. */
const NEEDS_COMPILING = /"(\$ref|pattern|patternProperties)":/;
const IN_BRANCH_OF_CHOICE = /\/(anyOf|oneOf)\/\d/;
/** These fail in the name of a comparison inside them. */
const CHOICES = ['anyOf', 'oneOf', 'not'];

const declaredDialect = (schema: unknown): string =>
  isRecord(schema) && typeof schema.$schema === 'string' ? schema.$schema : '2020-12';

const isDraft4 = (schema: unknown): boolean => declaredDialect(schema).includes('draft-04');

function dialectOf(schema: unknown): typeof Ajv | undefined {
  const declared = declaredDialect(schema);
  if (declared.includes('2020-12')) return Ajv2020;
  if (declared.includes('2019-09')) return Ajv2019;
  if (/draft-0[467]/.test(declared)) return Ajv;
  return undefined;
}

const withoutDialect = (schema: unknown): AnySchema =>
  isRecord(schema) ? { ...schema, $schema: undefined, $async: undefined } : (schema as AnySchema);

const metaCheckers = new Map<typeof Ajv, Ajv>();

function metaCheckerOf(Dialect: typeof Ajv): Ajv {
  const checker = metaCheckers.get(Dialect) ?? new Dialect({ ...OPTIONS, allErrors: false });
  metaCheckers.set(Dialect, checker);
  return checker;
}

/** Compiles as much of a schema as can be. Ajv names one missing reference at a time. */
function compile(
  schema: unknown,
  skipsPatterns: boolean,
  onComparison?: OnComparison,
): { validate: ValidateFunction; gaps: Gap[] } {
  const Dialect = dialectOf(schema) ?? Ajv2020;
  const missingRefs: string[] = [];
  const reading = {
    allows: (keyword: object) => metaCheckerOf(Dialect).validateSchema(keyword) === true,
    isDraft4: isDraft4(schema),
    missingRefs,
    skipsPatterns,
  };
  const watcher: FuncKeywordDefinition = {
    keyword: COMPARES,
    errors: false,
    validate: (comparisons: Comparison[], value: unknown, _schema, context) => {
      onComparison?.(comparisons, value, context?.instancePath ?? '');
      return true;
    },
  };
  for (;;) {
    const { checkable, gaps } = checkableSchema(schema, reading);
    try {
      // A fresh instance each time: two tools may use one $id for different things.
      const ajv = new Dialect({ ...OPTIONS, meta: false, keywords: [watcher] });
      return { validate: ajv.compile(checkable), gaps };
    } catch (error) {
      const { missingRef } = error as { missingRef?: string };
      if (missingRef === undefined || missingRefs.length >= MOST_MISSING_REFS) throw error;
      missingRefs.push(missingRef);
    }
  }
}

/** A server's pattern can take for ever on an innocent value. Only the VM can interrupt that. */
const withinTime = <T>(work: () => T): T =>
  vm.runInNewContext('work()', { work }, { timeout: MOST_MS }) as T;

/** What makes a value no valid JSON Schema, if anything. */
export function schemaFault(schema: unknown): string | undefined {
  const Dialect = dialectOf(schema);
  // A dialect whose meta-schema we lack is not thereby wrong.
  if (!Dialect || isDraft4(schema)) return undefined;
  const checker = metaCheckerOf(Dialect);
  try {
    const first = checker.validateSchema(withoutDialect(schema)) ? undefined : checker.errors?.[0];
    if (first) {
      const place = first.instancePath.slice(1).replaceAll('/', '.') || 'it';
      return `${place} ${describe(first)}`;
    }
    if (!NEEDS_COMPILING.test(JSON.stringify(schema))) return undefined;
    return compile(schema, false).gaps.find((gap) => gap.fault)?.fault;
  } catch (error) {
    return messageOf(error);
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

const pathOf = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));

function doubtOf(keyword: string, path: string[]): ValueProblem {
  const place = path.length > 0 ? JSON.stringify(path.join('.')) : 'the whole value';
  const message = `Not checked: "${keyword}" for ${place}, which has too many digits to compare.`;
  return { path, keyword, message };
}

function problemOf(error: ErrorObject, whole: string): Omit<ValueProblem, 'keyword'> {
  const path = pathOf(error.instancePath);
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

function verdictOf(
  schema: unknown,
  value: unknown,
  whole: string,
  skipsPatterns: boolean,
  isRounded: IsRounded,
): Verdict {
  /** The keywords in doubt, by the pointer to their value. */
  const open = new Map<string, Set<string>>();
  const { validate, gaps } = compile(schema, skipsPatterns, (comparisons, part, pointer) => {
    // A member's name comes with the pointer to its object.
    if (typeof part === 'string') return;
    if (!holdsHugeNumber(part) && !isRounded(pathOf(pointer))) return;
    for (const keyword of closeKeywords(comparisons, part))
      open.set(pointer, (open.get(pointer) ?? new Set<string>()).add(keyword));
  });
  const isInDoubt = ({ instancePath, keyword }: ErrorObject): boolean => {
    if (!CHOICES.includes(keyword)) return open.get(instancePath)?.has(keyword) ?? false;
    return [...open.keys()].some((pointer) => `${pointer}/`.startsWith(`${instancePath}/`));
  };
  const errors = withinTime(() => (validate(value) ? [] : (validate.errors ?? [])));
  const doubts = [...open].flatMap(([pointer, keywords]) =>
    [...keywords].map((keyword) => doubtOf(keyword, pathOf(pointer))),
  );
  // Each failed branch of a choice would read like a demand of its own.
  const telling = errors.filter(
    ({ schemaPath, keyword }) => !IN_BRANCH_OF_CHOICE.test(schemaPath) && keyword !== 'if',
  );
  const shown = telling.length > 0 ? telling : errors;
  const parts = gaps.slice(0, MOST_GAPS).map((gap) => gap.text);
  if (gaps.length > MOST_GAPS) parts.push(`${gaps.length - MOST_GAPS} more`);
  if (!dialectOf(schema))
    parts.push(`what the dialect ${JSON.stringify(declaredDialect(schema))} adds to 2020-12`);
  return {
    problems: shown
      .filter((error) => !isInDoubt(error))
      .slice(0, 50)
      .map((error) => ({ ...problemOf(error, whole), keyword: error.keyword })),
    unchecked: parts.map((part) => `Not checked: ${part}.`),
    doubts: doubts.slice(0, MOST_GAPS),
  };
}

/** Checks a value against all of a schema that can be applied, and says what could not. */
export function checkValue(
  schema: unknown,
  value: unknown,
  whole: string,
  isRounded: IsRounded = () => false,
): Verdict {
  let cause = '';
  for (const skipsPatterns of [false, true]) {
    try {
      return verdictOf(schema, value, whole, skipsPatterns, isRounded);
    } catch (error) {
      cause = messageOf(error);
    }
  }
  return {
    problems: [],
    unchecked: [`Not checked: the whole schema, which cannot be used (${cause}).`],
    doubts: [],
  };
}
