import { ServerFailure } from './host';

/** Validating, masking and printing all recurse, so nothing deeper is let in. */
const MOST_LEVELS = 100;

export function isTooDeep(value: unknown, levelsLeft = MOST_LEVELS): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levelsLeft === 0) return true;
  return Object.values(value).some((inner) => isTooDeep(inner, levelsLeft - 1));
}

export function refuseTooDeep(answer: unknown, method: string): void {
  if (!isTooDeep(answer)) return;
  throw new ServerFailure(
    `The answer to ${method} is nested deeper than Pluglens's limit of ${MOST_LEVELS} levels. Flatten it; a schema can repeat itself through $ref.`,
  );
}
