import { MAX_DEPTH } from '../core/text/limits';
import { ServerFailure } from './host';

/** Validating, masking and printing all recurse, so nothing deeper is let in. */
export function isTooDeep(value: unknown, levelsLeft = MAX_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levelsLeft === 0) return true;
  return Object.values(value).some((inner) => isTooDeep(inner, levelsLeft - 1));
}

export function refuseTooDeep(answer: unknown, method: string): void {
  if (!isTooDeep(answer)) return;
  throw new ServerFailure(
    `The answer to ${method} is nested deeper than Pluglens's limit of ${MAX_DEPTH} levels. Flatten it; a schema can repeat itself through $ref.`,
  );
}
