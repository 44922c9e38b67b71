// Compares what a catalog offers with what it offered.
import type { Fate } from '../../clients/predict';
import type { PluginCheck } from '../../engine/check';
import { verdictOf } from '../../engine/verdict';
import { mask } from '../../secrets/masking';
import type { CatalogDiff, Pair } from './model';
import { compareParts } from './parts';

function entryFates(check: PluginCheck | undefined): Fate[] {
  const parts = check?.parts() ?? [];
  const { lost } = verdictOf(parts);
  const entries = parts.filter(({ scope }) => scope === 'listing');
  return entries.map((part) => {
    const finding = lost.get(part);
    return { part, finding, outcome: finding ? 'lost' : 'loads' };
  });
}

/** Nothing when it offers the same. */
export function compareCatalog(
  file: string,
  { before, after }: Pair<PluginCheck | undefined>,
): CatalogDiff | undefined {
  const fates = { before: entryFates(before), after: entryFates(after) };
  const changes = compareParts(fates, () => false);
  return changes.length > 0 ? { file: mask(file, 'name'), changes } : undefined;
}
