import type { Component } from '../engine/component';
import { linkFinder } from './common/markdown-links';

/** Markdown files, which nothing loads but whose links must survive a move. */
export const documents: Component = {
  owns: (file) => /\.mdx?$/i.test(file),
  rules: [],
  references: (_, source, wanted) => linkFinder(source)(wanted),
};
