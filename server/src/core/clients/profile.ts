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
  /** Where it is not the profile's. */
  basis?: Basis;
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
  /** It reads only its own files, so nothing in plugin.json or mcp.json matters to it. */
  native?: boolean;
  /** Without a fact, an error's outcome is unknown and anything else loads. */
  facts: Fact[];
}

export function factFor(
  { facts }: Profile,
  scope: Scope,
  { rule, kind }: Finding,
): Fact | undefined {
  const isOnKind = (each: RuleDoc | Cases): boolean =>
    'kinds' in each && each.rule.id === rule && kind !== undefined && each.kinds.includes(kind);
  const isOnRule = (each: RuleDoc | Cases): boolean => 'id' in each && each.id === rule;
  const inScope = facts.filter((fact) => fact.scope === scope);
  return inScope.find(({ on }) => on.some(isOnKind)) ?? inScope.find(({ on }) => on.some(isOnRule));
}

export const basisOf = (profile: Profile, fact: Fact | undefined): Basis =>
  fact?.basis ?? profile.basis;
