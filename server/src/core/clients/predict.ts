import type { Finding, Scope } from '../engine/finding';
import { byName, OUTER_SCOPES, type Part } from '../engine/verdict';
import { own } from '../text/records';
import type { Fact, Outcome, Profile } from './profile';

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

const worst = (fates: Fate[]): Fate | undefined =>
  fates.toSorted((a, b) => WORST_FIRST.indexOf(a.outcome) - WORST_FIRST.indexOf(b.outcome))[0];

function factFor({ facts }: Profile, scope: Scope, { rule, kind }: Finding): Fact | undefined {
  return own(facts, `${scope}:${rule}/${kind}`) ?? own(facts, `${scope}:${rule}`);
}

function ownFate(profile: Profile, part: Part): Fate {
  const unread = profile.native && ['manifest', 'mcp', 'server'].includes(part.scope);
  const fates = part.findings.map((finding): Fate => {
    const fact = factFor(profile, part.scope, finding);
    return {
      part,
      finding,
      fact,
      outcome: fact?.outcome ?? (finding.effect && !unread ? 'unknown' : 'loads'),
    };
  });
  return (
    worst(fates.filter(({ outcome, finding }) => outcome !== 'loads' || finding?.effect)) ?? {
      part,
      outcome: 'loads',
    }
  );
}

export const isLoaded = ({ outcome }: Fate): boolean => outcome !== 'lost' && outcome !== 'unknown';

/** What a real client loads, from the same findings as the specification's verdict. */
export function predict(profile: Profile, parts: readonly Part[]): Prediction {
  const outer = parts
    .filter(({ scope }) => scope !== 'skill' && scope !== 'server')
    .map((part) => ownFate(profile, part));
  const fatesIn = (scope: Scope): Fate[] => {
    const inherited = outer
      .filter(({ part }) => OUTER_SCOPES[scope].includes(part.scope))
      .map((fate): Fate =>
        fate.outcome === 'no-servers' && scope === 'server' ? { ...fate, outcome: 'lost' } : fate,
      )
      .filter((fate) => !isLoaded(fate));
    return parts
      .filter((part) => part.scope === scope)
      .sort(byName)
      .map((part) => ({
        outcome: 'loads',
        ...worst([ownFate(profile, part), ...inherited]),
        part,
      }));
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
  return (
    fact?.does &&
    `${profile.name} ${fact.does} (${fact.basis === 'ran' ? `ran ${profile.version}` : 'read in its source'}).`
  );
}
