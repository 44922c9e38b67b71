import type { Fix } from '../edits/change';
import type { Range } from '../text/source';
import { compare } from '../text/words';

export type Severity = 'error' | 'warning' | 'info';
export const SEVERITY_RANK: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export type Effect =
  'plugin-rejected' | 'skills-disabled' | 'mcp-disabled' | 'skill-skipped' | 'server-skipped';

/** One problem at one place. */
export interface Finding {
  rule: string;
  /** Tells apart cases of one rule that clients treat differently. */
  kind?: string;
  severity: Severity;
  effect: Effect | null;
  file: string;
  range: Range;
  message: string;
  fixes: Fix[];
  /** Reported only for a client that is asked for and loses something by it. */
  latent?: boolean;
  /** The findings at the same place that say more. It gives way to them while they are shown. */
  outrankedBy?: Finding[];
}

/** The failure boundaries. An error costs the part that it is found in, and no more. */
export const BOUNDARIES = {
  manifest: { effect: 'plugin-rejected', cost: 'clients reject the whole plugin' },
  skills: { effect: 'skills-disabled', cost: 'clients load no skill' },
  skill: { effect: 'skill-skipped', cost: 'clients skip this skill' },
  mcp: { effect: 'mcp-disabled', cost: 'clients load no MCP server' },
  server: { effect: 'server-skipped', cost: 'clients skip this server' },
  /** What lies around the components. Nothing here decides what loads. */
  package: { effect: null, cost: 'it is ignored' },
} as const satisfies Record<string, { effect: Effect | null; cost: string }>;

export type Scope = keyof typeof BOUNDARIES;

export const byPlace = (a: Finding, b: Finding): number =>
  compare(a.file, b.file) ||
  a.range.start.line - b.range.start.line ||
  a.range.start.character - b.range.start.character;
