import increment from 'semver/functions/inc';
import { editing, merged } from '../edits/change';
import { setValue } from '../edits/json-edits';
import { entriesOf } from '../components/catalog/sources';
import { manifestFilesIn } from '../formats/manifest-files';
import { type JsonString, objectIn, stringField } from '../syntax/json';
import { highestVersion } from '../text/versions';
import type { Plan, Surroundings } from './plan';

export const STEPS = ['patch', 'minor', 'major'] as const;

export type Step = (typeof STEPS)[number];

export interface BumpPlan extends Plan {
  /** What every file says afterwards. Absent when the bump is refused. */
  version?: string;
}

export interface VersionChoices {
  /** Each version that some file has, with those files, counted from the top. */
  current: { version: string; files: string[] }[];
  /** Empty when there is no version to count from. */
  next: { step: Step; version: string }[];
}

function versionsIn({ check, top, root, catalogs }: Surroundings): JsonString[] {
  const manifests = manifestFilesIn(top, root).map((file) => objectIn(top.peek(file)));
  const names = check.site.listings.map(({ entry }) => entry.name);
  const entries = catalogs
    .filter(({ listsPlugin }) => listsPlugin)
    .flatMap(({ file }) => entriesOf(objectIn(top.peek(file))))
    .filter((entry) => names.includes(stringField(entry, 'name')?.value));
  return [...manifests, ...entries].flatMap((object) => stringField(object, 'version') ?? []);
}

export function versionChoices(surroundings: Surroundings): VersionChoices {
  const nodes = versionsIn(surroundings);
  const versions = [...new Set(nodes.map(({ value }) => value))];
  const current = versions.map((version) => ({
    version,
    files: nodes.filter(({ value }) => value === version).map(({ source }) => source.file),
  }));
  const next = STEPS.flatMap((step) => {
    const version = increment(highestVersion(versions) ?? '', step);
    return version === null ? [] : [{ step, version }];
  });
  return { current, next };
}

/** `wish` is a step or a version. Throws when it is neither. */
export function planBump(surroundings: Surroundings, wish: string): BumpPlan {
  const { next } = versionChoices(surroundings);
  const isStep = STEPS.some((step) => step === wish);
  const version = isStep ? next.find(({ step }) => step === wish)?.version : wish;
  if (version === undefined)
    return { changes: [], notes: [], refusals: ['There is no version to count from.'] };
  const stale = versionsIn(surroundings).filter(({ value }) => value !== version);
  const changes = merged(stale.map((node) => editing(node.source, [setValue(node, version)])));
  return { version, changes, notes: [], refusals: [] };
}
