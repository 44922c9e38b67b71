import type { ServerEntry } from '../spec/server-entry';
import { type Range, rangeOf, type Spot } from '../text/source';
import { compare, count, listed } from '../text/words';
import type { Finding, Scope } from './finding';

/** A piece of a plugin that loads or fails as one, with what was found in it. */
export interface Part {
  scope: Scope;
  /** The plugin's name, a skill's folder or a server's id. Empty for the rest. */
  name: string;
  file: string;
  range: Range;
  findings: Finding[];
  manifest?: { version?: string; spec: string };
  skill?: { description: string; startupTokens: number; bodyTokens: number };
  /** Only an entry without errors has this, so no other can be launched. */
  entry?: ServerEntry;
  /** The paths in the plugin that a server starts from. */
  bundled?: string[];
}

/** What a conforming client loads. */
export interface Verdict {
  loads: boolean;
  skills: Part[];
  servers: Part[];
  /** For each part that does not load, the finding that costs it. */
  lost: Map<Part, Finding>;
}

/** The parts that must load for a part of this scope to load. */
export const OUTER_SCOPES: Record<Scope, Scope[]> = {
  manifest: [],
  package: [],
  skills: ['manifest'],
  mcp: ['manifest'],
  skill: ['manifest', 'skills'],
  server: ['manifest', 'mcp'],
};

export const byName = (a: Part, b: Part): number => compare(a.name, b.name);

/** The only place that decides what loads, and it reads nothing but the findings' effects. */
export function verdictOf(parts: readonly Part[]): Verdict {
  const ownFault = (part: Part | undefined): Finding | undefined =>
    part?.findings.find(({ effect }) => effect !== null);
  const outer = new Map(
    (['manifest', 'skills', 'mcp'] as Scope[]).map((scope) => [
      scope,
      ownFault(parts.find((part) => part.scope === scope)),
    ]),
  );
  const lost = new Map<Part, Finding>();
  for (const part of parts) {
    const fault =
      ownFault(part) ?? OUTER_SCOPES[part.scope].map((scope) => outer.get(scope)).find(Boolean);
    if (fault) lost.set(part, fault);
  }
  const loaded = (scope: Scope): Part[] =>
    parts.filter((part) => part.scope === scope && !lost.has(part)).sort(byName);
  return {
    loads: !outer.get('manifest'),
    skills: loaded('skill'),
    servers: loaded('server'),
    lost,
  };
}

/** The verdict in a few words, such as "loads 2 of 3 skills and 1 server". */
export function summaryOf({ loads, skills, servers, lost }: Verdict): string {
  if (!loads) return 'is rejected, so nothing loads';
  const lostIn = (scope: Scope): number =>
    [...lost.keys()].filter((part) => part.scope === scope).length;
  const share = (loaded: number, scope: 'skill' | 'server', outer: Scope): string | undefined => {
    const all = loaded + lostIn(scope);
    if (all === 0) return lostIn(outer) > 0 ? `no ${scope}s` : undefined;
    return (loaded < all ? `${loaded} of ` : '') + count(all, scope);
  };
  const shares = [
    share(skills.length, 'skill', 'skills'),
    share(servers.length, 'server', 'mcp'),
  ].filter((text) => text !== undefined);
  return shares.length === 0 ? 'loads, but has no skills or servers' : `loads ${listed(shares)}`;
}

export const partAt = (scope: Scope, name: string, at: Spot, findings: Finding[]): Part => ({
  scope,
  name,
  file: at.source.file,
  range: rangeOf(at),
  findings,
});
