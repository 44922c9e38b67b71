import type { Component } from '../engine/component';
import { linkFinder } from './common/markdown-links';
import { mentionsInText } from './common/text-mentions';

/** Text that nothing loads, but whose paths must survive a move: links in Markdown, and mentions in any file. */
export const documents: Component = {
  owns: (file) => /\.mdx?$/i.test(file),
  rules: [],
  references: (_, source, wanted) => linkFinder(source)(wanted),
  mentions: mentionsInText,
};
