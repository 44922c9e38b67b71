import type { Format } from '../engine/component';
import type { Finding, Scope } from '../engine/finding';
import type { Rule, RuleDoc } from '../engine/rule';

/** `harmed` loads with something missing. `no-servers` loads the skills alone. */
export type Outcome = 'loads' | 'harmed' | 'no-servers' | 'lost' | 'unknown';

/** Whether the client was run to see this, or its source was read. */
export type Basis = 'ran' | 'source';

/** Some of a rule's findings, by their kind. */
interface Cases {
  rule: RuleDoc;
  kinds: string[];
}

/** Only the kinds that the rule declares are accepted. */
export function only<Kind extends string>(
  rule: Rule<never, Kind>,
  ...kinds: NoInfer<Kind>[]
): Cases {
  return { rule, kinds };
}

/** What a client does with a part of one scope that has one of these findings. */
export interface Fact {
  scope: Scope;
  outcome: Outcome;
  /** What the client does, as the rest of a sentence that starts with its name. */
  does?: string;
  /** The whole plugin is lost with the part. */
  stopsInstall?: true;
  /** Where it is not the profile's. */
  basis?: Basis;
  /** The kinds of format in which it holds. Unless given, a fact on skills holds in all, and any other in Agent Plugins. */
  within?: Format['kind'][];
  /** A fact on some kinds of a rule goes before one on the whole rule. */
  on: (RuleDoc | Cases)[];
}

export interface Profile {
  id: string;
  name: string;
  version: string;
  date: string;
  /** The basis for saying that valid input loads. */
  basis: Basis;
  /** It loads only its own files. Its facts on plugin.json hold where it has no manifest of its own. */
  native?: boolean;
  /** Its own format. There, an error outside the skills is one that this client was seen to make. */
  format?: Format;
  /** There is no evidence of how it loads anything but a plugin in its own format. */
  unknownElsewhere?: boolean;
  /** What else it reads in an Agent Plugin, under the namespace that is this format's id. */
  extension?: Format;
  /** Without a fact, any other error's outcome is unknown and anything else loads. */
  facts: Fact[];
}

export const isAboutSkills = (scope: Scope): boolean => scope === 'skill' || scope === 'skills';

function holdsIn({ kind }: Format, { scope, within }: Fact): boolean {
  return within?.includes(kind) ?? (kind === 'portable' || isAboutSkills(scope));
}

export function factFor(
  { facts }: Profile,
  format: Format,
  scope: Scope,
  { rule, kind }: Finding,
): Fact | undefined {
  const isOnKind = (each: RuleDoc | Cases): boolean =>
    'kinds' in each && each.rule.id === rule && kind !== undefined && each.kinds.includes(kind);
  const isOnRule = (each: RuleDoc | Cases): boolean => 'id' in each && each.id === rule;
  const inScope = facts.filter((fact) => fact.scope === scope && holdsIn(format, fact));
  return inScope.find(({ on }) => on.some(isOnKind)) ?? inScope.find(({ on }) => on.some(isOnRule));
}

export const basisOf = (profile: Profile, fact: Fact | undefined): Basis =>
  fact?.basis ?? profile.basis;
