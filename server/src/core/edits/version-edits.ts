import type { JsonString } from '../syntax/json';
import { compareVersions, highestVersion } from '../text/versions';
import { count, listed } from '../text/words';
import { type Change, editing, type Fix, merged } from './change';
import { setValue } from './json-edits';

const MOST_NAMED = 2;

export const filesOf = (places: readonly JsonString[]): string[] => [
  ...new Set(places.map(({ source }) => source.file)),
];

/** The places that a version would lower. */
export const above = (places: readonly JsonString[], version: string): JsonString[] =>
  places.filter(({ value }) => (compareVersions(value, version) ?? 0) > 0);

export function settingVersion(places: readonly JsonString[], version: string): Change[] {
  const stale = places.filter(({ value }) => value !== version);
  return merged(stale.map((place) => editing(place.source, [setValue(place, version)])));
}

function verbFor(stale: readonly JsonString[], version: string): string {
  if (above(stale, version).length > 0) return 'Lower';
  const isBelow = ({ value }: JsonString): boolean => (compareVersions(value, version) ?? 0) < 0;
  return stale.every(isBelow) ? 'Raise' : 'Change';
}

export function versionFix(
  places: readonly JsonString[],
  version: string,
  safety: Fix['safety'],
): Fix {
  const stale = places.filter(({ value }) => value !== version);
  const files = filesOf(stale);
  const where = files.length > MOST_NAMED ? count(files.length, 'file') : listed(files);
  const title = `${verbFor(stale, version)} the version to ${JSON.stringify(version)} in ${where}`;
  return { title, safety, changes: settingVersion(stale, version) };
}

/** Gives all places one version: the highest, or either of two that disagree. Only the highest needs no author. */
export function versionFixes(places: readonly JsonString[], disagreeing: readonly string[]): Fix[] {
  const highest = highestVersion(places.map(({ value }) => value));
  const others = disagreeing.filter((version) => version !== highest);
  const manual = others.map((version) => versionFix(places, version, 'manual'));
  return highest === undefined ? manual : [versionFix(places, highest, 'unsafe'), ...manual];
}
