import type { Pair } from './model';

/** Pairs items by the first key, what is left by the next, and so on. The rest stand alone. */
export function paired<T>(
  items: Pair<readonly T[]>,
  keys: readonly ((item: T) => string | undefined)[],
): Pair<T | undefined>[] {
  const pairs: Pair<T | undefined>[] = [];
  const old = new Set(items.before);
  const now = new Set(items.after);
  for (const keyOf of keys) {
    const waiting = new Map<string, T[]>();
    for (const item of old) {
      const key = keyOf(item);
      if (key !== undefined) waiting.set(key, [...(waiting.get(key) ?? []), item]);
    }
    for (const after of now) {
      const key = keyOf(after);
      const before = key === undefined ? undefined : waiting.get(key)?.shift();
      if (before === undefined) continue;
      pairs.push({ before, after });
      old.delete(before);
      now.delete(after);
    }
  }
  for (const before of old) pairs.push({ before, after: undefined });
  for (const after of now) pairs.push({ before: undefined, after });
  return pairs;
}
