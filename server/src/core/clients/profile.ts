/** `harmed` loads with something missing. `no-servers` loads the skills alone. */
export type Outcome = 'loads' | 'harmed' | 'no-servers' | 'lost' | 'unknown';

/** Whether the client was run to see this, or its source was read. */
export type Basis = 'ran' | 'source';

export interface Fact {
  outcome: Outcome;
  basis: Basis;
  /** What the client does, as the rest of a sentence that starts with its name. */
  does?: string;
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
  /**
   * Keyed by scope and rule, as `skill:skill-too-deep`, or with the finding's kind, as `skill:frontmatter-syntax/colon`.
   * Without a fact, an error's outcome is unknown and anything else loads.
   */
  facts: Record<string, Fact>;
}

/** Gives one fact to several keys of a scope. */
export function facts(
  scope: string,
  basis: Basis,
  outcome: Outcome,
  keys: string[],
  does?: string,
): Record<string, Fact> {
  return Object.fromEntries(keys.map((key) => [`${scope}:${key}`, { outcome, basis, does }]));
}
