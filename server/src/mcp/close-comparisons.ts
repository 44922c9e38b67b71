// Ajv compares doubles. This finds the comparisons whose outcome may rest on digits that a double has lost.
import { isDeepStrictEqual } from 'node:util';

/** A keyword of our own, which lists the comparisons that its schema makes. */
export const COMPARES = 'pluglensCompares';

export type Comparison = [keyword: string, operand: unknown];

type Test = (operand: unknown, value: unknown) => boolean;

const isAmong: Test = (list, value) =>
  Array.isArray(list) && list.some((each) => isDeepStrictEqual(each, value));

const hasRepeats = (items: unknown[]): boolean =>
  items.some((item, index) => isAmong(items.slice(0, index), item));

/** Rounding keeps the order of numbers, so only a tie is in doubt. It keeps no remainder. */
const IS_CLOSE = new Map<string, Test>([
  ['minimum', isDeepStrictEqual],
  ['maximum', isDeepStrictEqual],
  ['exclusiveMinimum', isDeepStrictEqual],
  ['exclusiveMaximum', isDeepStrictEqual],
  ['const', isDeepStrictEqual],
  ['enum', isAmong],
  ['multipleOf', (_divisor, value) => typeof value === 'number'],
  ['uniqueItems', (isOn, value) => isOn === true && Array.isArray(value) && hasRepeats(value)],
]);

export const comparisonsIn = (schema: Record<string, unknown>): Comparison[] =>
  Object.entries(schema).filter(([name, operand]) => IS_CLOSE.has(name) && operand !== undefined);

/** The keywords that cannot decide on this value, if it holds a long number. */
export function closeKeywords(comparisons: Comparison[], value: unknown): string[] {
  const close = comparisons.filter(([name, operand]) => IS_CLOSE.get(name)?.(operand, value));
  return close.map(([name]) => name);
}

/** From 2^53 on, neighbouring integers are read as one, in a schema as in a value. */
export function holdsHugeNumber(value: unknown): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsHugeNumber);
}
