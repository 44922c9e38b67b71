// What users gain and lose since a revision. This is also the JSON output, and its text is masked.
import type { Scope } from '../../engine/finding';

/** At the revision, and in the working folder. */
export interface Pair<T> {
  before: T;
  after: T;
}

export interface PartChange {
  /** `unknown`: it loaded, and there is no evidence that it still does. */
  change: 'gained' | 'lost' | 'changed' | 'unknown';
  kind: Exclude<Scope, 'listing'> | 'entry';
  name: string;
  /** Why a part that is still there does not load, or what changed in it. */
  reason: string | null;
  /** Given when the two differ. */
  description: Pair<string | null> | null;
}

export interface VersionWarning {
  kind: 'unchanged' | 'lowered';
  /** The manifest in which the client reads the version. Null for its catalog entry. */
  source: string | null;
  /** What changed of the files that the client loads or that those refer to. */
  files: string[];
}

export interface ClientDiff {
  /** Null where there is no evidence. */
  loads: Pair<boolean | null>;
  /** Why the plugin is there but does not load. */
  reason: string | null;
  version: Pair<string | null>;
  changes: PartChange[];
  /** Of its skills: at start-up, and once all are chosen. */
  tokens: { startup: Pair<number>; onDemand: Pair<number> };
  warning: VersionWarning | null;
}

export interface Identity {
  root: string;
  name: string;
  format: string;
  version: string | null;
}

export interface PluginDiff extends Pair<Identity | null> {
  /** By id. A client for which nothing changed is left out. */
  clients: Record<string, ClientDiff>;
}

export interface CatalogDiff {
  file: string;
  changes: PartChange[];
}

export interface Diff {
  version: 1;
  since: string;
  plugins: PluginDiff[];
  catalogs: CatalogDiff[];
}

export const isWarnedOf = ({ clients }: PluginDiff): boolean =>
  Object.values(clients).some(({ warning }) => warning !== null);
