import * as vscode from 'vscode';
import type { PartView, Place } from '../../../server/src/protocol';

export type Tone = 'good' | 'warning' | 'error' | 'dim';

/** One row of the tree. Commands read `root`, `server`, `tool` and `client` from the row that they were run on. */
export interface Node {
  /** Unique among its siblings, and steady, so that rows stay expanded. */
  key: string;
  label: string;
  description?: string;
  tooltip?: string;
  icon?: string;
  tone?: Tone;
  /** Words that menus test for. */
  tags?: string[];
  place?: Place;
  expanded?: boolean;
  children?: () => Node[] | Promise<Node[]>;
  parent?: Node;
  root?: string;
  server?: string;
  tool?: string;
  client?: string;
}

export type Look = Pick<Node, 'icon' | 'tone'>;

/** High-contrast themes give these a value, as they do not the list's own warning and error colours. */
const COLOURS: Record<Tone, string> = {
  good: 'testing.iconPassed',
  warning: 'problemsWarningIcon.foreground',
  error: 'problemsErrorIcon.foreground',
  dim: 'disabledForeground',
};

export function iconOf({ icon, tone }: Node): vscode.ThemeIcon | undefined {
  if (!icon) return undefined;
  const colour = tone ? new vscode.ThemeColor(COLOURS[tone]) : undefined;
  return new vscode.ThemeIcon(icon, colour);
}

/** One row, however long the reason is. Rows do not wrap, so the tooltip has all of it. */
export const reasonNode = (text: string, place: Place | undefined, key: string): Node => ({
  key,
  label: text,
  tooltip: text,
  icon: 'info',
  place,
});

/** `isOwn` is false where the reason is a whole file's, and is spelt out on that file's row. */
export const lostNode = ({ name, place, lost = '' }: PartView, isOwn = true): Node => ({
  key: `${name} lost`,
  label: name,
  description: isOwn ? lost : 'does not load',
  tooltip: `${name} does not load.\n\n${lost}`,
  icon: 'error',
  tone: 'error',
  place,
});

export const group = (
  label: string,
  icon: string,
  description: string,
  children: Node[],
  expanded: boolean,
): Node[] =>
  children.length > 0
    ? [{ key: label, label, icon, description, expanded, children: () => children }]
    : [];
