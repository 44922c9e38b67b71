import type { Component } from '../engine/component';
import { mentionedPaths } from './common/path-mentions';

/** A JSON file that is not checked, but whose paths must survive a move. */
export function configurationAt(path: string): Component {
  return { owns: (file) => file === path, rules: [], references: mentionedPaths };
}
