// What real clients did with a plugin. `pluglens try --format json` prints this.

export const TRIED_CLIENTS = ['codex', 'copilot-cli', 'claude-code'] as const;
export type TriedClient = (typeof TRIED_CLIENTS)[number];

export interface TriedServer {
  name: string;
  /** A skipped server is declared, but the client did not take it. */
  status: 'connected' | 'failed' | 'needs-auth' | 'skipped';
  /** The client's own error, or the cause that our launcher found on the installed copy. */
  reason?: string;
  /** Where a rule knows the cause. The file counts from the plugin's root, the line from 1. */
  cause?: { rule: string; file: string; line: number; message: string };
}

/** A list is null where the client does not tell. */
export interface ClientTrial {
  version: string | null;
  /** The repository's catalog that was used, or null for a scratch one. */
  via: string | null;
  /** Null when the client is missing, or its output could not be read. */
  loads: boolean | null;
  /** Why it did not load, or why that could not be told. */
  reason?: string;
  skills: string[] | null;
  commands: string[] | null;
  agents: string[] | null;
  hooks: string[] | null;
  servers: TriedServer[] | null;
  /** Where our prediction was wrong, in words. */
  differences: string[];
}

export interface TrialReport {
  version: 1;
  clients: Partial<Record<TriedClient, ClientTrial>>;
}
