import * as vscode from 'vscode';
import type { PartView, Place } from '../../../server/src/protocol';
import { wrap } from '../text';

export type Tone = 'good' | 'warning' | 'error' | 'dim';

/** One row of the tree. Commands read `root`, `server` and `tool` from the row that they were run on. */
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
}

export type Look = Pick<Node, 'icon' | 'tone'>;

const COLOURS: Record<Tone, string> = {
  good: 'testing.iconPassed',
  warning: 'list.warningForeground',
  error: 'list.errorForeground',
  dim: 'disabledForeground',
};

export function iconOf({ icon, tone }: Node): vscode.ThemeIcon | undefined {
  if (!icon) return undefined;
  const colour = tone ? new vscode.ThemeColor(COLOURS[tone]) : undefined;
  return new vscode.ThemeIcon(icon, colour);
}

/** A sidebar is narrow and rows do not wrap, so a reason is spread over rows of its own. */
export function reasonNodes(text: string, place: Place | undefined, key = 'reason'): Node[] {
  const rows = wrap(text, 30).slice(0, 16);
  return rows.map((row, index) => ({
    key: `${key} ${index}`,
    label: '',
    description: row,
    tooltip: text,
    place,
  }));
}

export const lostNode = ({ name, place, lost = '' }: PartView, expanded = true): Node => ({
  key: `${name} lost`,
  label: name,
  description: 'does not load',
  tooltip: lost,
  icon: 'error',
  tone: 'error',
  place,
  expanded,
  children: () => reasonNodes(lost, place),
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
