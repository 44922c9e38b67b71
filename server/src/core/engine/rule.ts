import type { Fix } from '../edits/change';
import type { Spot } from '../text/source';
import type { Example } from './examples';
import type { Severity } from './finding';

/** What `explain`, the editor and docs/rules.md show. The examples run as tests. */
export interface RuleDoc {
  id: string;
  /** An error's effect is that of the part it is found in. */
  severity: Severity;
  summary: string;
  explanation: string;
  spec: string;
  bad: Example;
  good: Example;
  /** The input is valid, so the rule speaks only for a client that is asked for and loses it. */
  latent?: boolean;
}

export interface Details {
  fixes?: (Fix | undefined | false)[];
  kind?: string;
}

export type Report = (at: Spot, message: string, details?: Details) => void;

export interface Rule<S> extends RuleDoc {
  check: (subject: S, report: Report) => void;
}
