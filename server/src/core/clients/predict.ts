import type { Finding, Scope } from '../engine/finding';
import { byName, OUTER_SCOPES, type Part } from '../engine/verdict';
import { basisOf, type Fact, factFor, type Outcome, type Profile } from './profile';

/** What becomes of one part in one client, and the finding that decides it. */
export interface Fate {
  part: Part;
  outcome: Outcome;
  finding?: Finding;
  fact?: Fact;
}

export interface Prediction {
  /** Null where there is no evidence. */
  loads: boolean | null;
  skills: Fate[];
  servers: Fate[];
  /** Losses that belong to the plugin as a whole. */
  others: Fate[];
}

const WORST_FIRST: Outcome[] = ['lost', 'unknown', 'no-servers', 'harmed', 'loads'];

function worst(fates: Fate[]): Fate | undefined {
  const rankOf = ({ outcome }: Fate): number => WORST_FIRST.indexOf(outcome);
  return fates.toSorted((a, b) => rankOf(a) - rankOf(b))[0];
}

const PORTABLE_FILE_SCOPES: Scope[] = ['manifest', 'mcp', 'server'];

function fateBy(profile: Profile, part: Part, finding: Finding): Fate {
  const fact = factFor(profile, part.scope, finding);
  if (fact) return { part, finding, fact, outcome: fact.outcome };
  const isUnread = profile.native && PORTABLE_FILE_SCOPES.includes(part.scope);
  return { part, finding, outcome: finding.effect && !isUnread ? 'unknown' : 'loads' };
}

/** What becomes of a part by its own findings alone. */
function ownFate(profile: Profile, part: Part): Fate {
  const fates = part.findings.map((finding) => fateBy(profile, part, finding));
  const telling = fates.filter(({ outcome, finding }) => outcome !== 'loads' || finding?.effect);
  return worst(telling) ?? { part, outcome: 'loads' };
}

export const isLoaded = ({ outcome }: Fate): boolean => outcome !== 'lost' && outcome !== 'unknown';

/** The fates of outer parts that take every part of this scope along. */
function inheritedBy(scope: Scope, outer: Fate[]): Fate[] {
  const inherited: Fate[] = [];
  for (const fate of outer) {
    if (!OUTER_SCOPES[scope].includes(fate.part.scope)) continue;
    if (!isLoaded(fate)) inherited.push(fate);
    else if (fate.outcome === 'no-servers' && scope === 'server')
      inherited.push({ ...fate, outcome: 'lost' });
  }
  return inherited;
}

/** What a real client loads, from the same findings as the specification's verdict. */
export function predict(profile: Profile, parts: readonly Part[]): Prediction {
  const outerParts = parts.filter(({ scope }) => scope !== 'skill' && scope !== 'server');
  const outer = outerParts.map((part) => ownFate(profile, part));
  const fatesIn = (scope: Scope): Fate[] => {
    const inherited = inheritedBy(scope, outer);
    const members = parts.filter((part) => part.scope === scope).sort(byName);
    return members.map((part) => {
      const own = ownFate(profile, part);
      return { ...(worst([own, ...inherited]) ?? own), part };
    });
  };
  const manifest = outer.find(({ part }) => part.scope === 'manifest');
  return {
    loads: manifest?.outcome === 'unknown' ? null : manifest?.outcome !== 'lost',
    skills: fatesIn('skill'),
    servers: fatesIn('server'),
    others: outer.filter(({ outcome }) => outcome !== 'loads'),
  };
}

/** A sentence on what a client does about a finding, when it loses something by it. */
export function lossIn(profile: Profile, scope: Scope, finding: Finding): string | undefined {
  const fact = factFor(profile, scope, finding);
  if (!fact?.does) return undefined;
  const evidence =
    basisOf(profile, fact) === 'ran' ? `ran ${profile.version}` : 'read in its source';
  return `${profile.name} ${fact.does} (${evidence}).`;
}
