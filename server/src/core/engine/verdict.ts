import type { ServerEntry } from '../spec/server-entry';
import { isWithin } from '../text/paths';
import { type Range, rangeOf, type Spot } from '../text/source';
import { compare, listed, shareOf } from '../text/words';
import type { Finding, Scope } from './finding';

/** A piece of a plugin that loads or fails as one, with what was found in it. */
export interface Part {
  scope: Scope;
  /** The plugin's name, a skill's folder, a server's id, a hook's event, and so on. Empty for a whole file. */
  name: string;
  file: string;
  range: Range;
  findings: Finding[];
  manifest?: { version?: string; spec: string; namespaces?: string[] };
  /** What an agent, command or hook is for, in its author's words. */
  description?: string;
  /** Of a catalog entry. */
  listing?: {
    isRemote: boolean;
    /** Its plugin, from the catalog's root. It has none when it is remote or missing. */
    root?: string;
    /** A remote source, as it is written. */
    remote?: unknown;
  };
  skill?: { description: string; startupTokens: number; bodyTokens: number };
  /** Only an entry without errors has this, so no other can be launched. */
  entry?: ServerEntry;
  /** The paths in the plugin that a server starts from. */
  bundled?: string[];
}

/** The parts that users get, by the name of their list. */
export const MEMBERS = {
  skills: 'skill',
  servers: 'server',
  agents: 'agent',
  commands: 'command',
  hooks: 'hook',
} as const;

export type Members<T> = Record<keyof typeof MEMBERS, T[]>;

export function membersBy<T>(list: (scope: Scope) => T[]): Members<T> {
  const lists = Object.entries(MEMBERS).map(([name, scope]) => [name, list(scope)]);
  return Object.fromEntries(lists) as Members<T>;
}

export const isMember = ({ scope }: Part): boolean => Object.values<Scope>(MEMBERS).includes(scope);

/** What loads, as the format itself says. */
export interface Verdict extends Members<Part> {
  loads: boolean;
  /** For each part that does not load, the finding that costs it. */
  lost: Map<Part, Finding>;
}

/** For each scope, that of the file or folder which holds its parts. */
const HOLDERS: Partial<Record<Scope, Scope>> = {
  skill: 'skills',
  server: 'mcp',
  hook: 'hooks',
  listing: 'catalog',
};

/** Whether `outer` must load for `part` to load. */
export function dependsOn(part: Part, outer: Part): boolean {
  if (part === outer || part.scope === 'package') return false;
  if (outer.scope === 'manifest') return true;
  return outer.scope === HOLDERS[part.scope] && isWithin(part.file, outer.file);
}

export const byName = (a: Part, b: Part): number => compare(a.name, b.name);

const ownFault = ({ findings }: Part): Finding | undefined =>
  findings.find(({ effect }) => effect !== null);

/** The only place that decides what loads, and it reads nothing but the findings' effects. */
export function verdictOf(parts: readonly Part[]): Verdict {
  const failing = parts.filter(
    (part) => !isMember(part) && part.scope !== 'listing' && ownFault(part),
  );
  const lost = new Map<Part, Finding>();
  for (const part of parts) {
    const outer = failing.find((each) => dependsOn(part, each));
    const fault = ownFault(part) ?? (outer && ownFault(outer));
    if (fault) lost.set(part, fault);
  }
  return {
    loads: !failing.some(({ scope }) => scope === 'manifest' || scope === 'catalog'),
    ...membersBy((scope) =>
      parts.filter((part) => part.scope === scope && !lost.has(part)).sort(byName),
    ),
    lost,
  };
}

/** The verdict in a few words, such as "loads 2 of 3 skills and 1 server". */
export function summaryOf(verdict: Verdict): string {
  if (!verdict.loads) return 'is rejected, so nothing loads';
  const lostScopes = [...verdict.lost.keys()].map(({ scope }) => scope);
  const shares: string[] = [];
  for (const [list, scope] of Object.entries(MEMBERS)) {
    const loaded = verdict[list as keyof typeof MEMBERS].length;
    const all = loaded + lostScopes.filter((each) => each === scope).length;
    if (all > 0) shares.push(shareOf(loaded, all, scope));
    else if (lostScopes.some((each) => each === HOLDERS[scope])) shares.push(`no ${list}`);
  }
  return shares.length === 0 ? 'loads, but has no skills or servers' : `loads ${listed(shares)}`;
}

/** A catalog's verdict in a few words, such as "installs 2 of 3 local plugins". */
export function catalogSummary(parts: readonly Part[], { loads, lost }: Verdict): string {
  if (!loads) return 'is refused, so nothing installs';
  const entries = parts.filter(({ scope }) => scope === 'listing');
  const remote = entries.filter((entry) => entry.listing?.isRemote && !lost.has(entry)).length;
  const judged = entries.length - remote;
  const installing = judged - entries.filter((entry) => lost.has(entry)).length;
  const share = shareOf(installing, judged, 'plugin');
  return remote > 0 ? `installs ${share}, and lists ${remote} from elsewhere` : `installs ${share}`;
}

export const partAt = (scope: Scope, name: string, at: Spot, findings: Finding[]): Part => ({
  scope,
  name,
  file: at.source.file,
  range: rangeOf(at),
  findings,
});
