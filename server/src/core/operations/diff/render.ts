import { oneLine } from '../../text/words';
import type { Diff } from './model';
import { type Item, type Section, sectionsOf, summaryOf } from './outline';

const itemLines = ({ text, details }: Item): string[] => [
  text,
  ...details.map((detail) => `  ${detail}`),
];

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function sectionText({ title, groups, warnings }: Section): string {
  const lines = groups.flatMap((group) => {
    const items = group.items.flatMap(itemLines);
    return group.title ? [group.title, ...indented(items)] : items;
  });
  return [title, ...indented([...lines, ...warnings.map((each) => `Warning: ${each}`)])].join('\n');
}

export function diffText(diff: Diff): string {
  const sections = sectionsOf(diff, oneLine).map(sectionText);
  return `${[...sections, summaryOf(diff, oneLine)].join('\n\n')}\n`;
}

/**
 * A backslash does not keep GitHub from linking an address, a mention or an issue's number. A code
 * span does, and nothing ends it but a run of backticks as long as its own.
 */
function codeSpan(written: string): string {
  const text = oneLine(written) || ' ';
  const runs = text.match(/`+/g) ?? [];
  const longest = runs.reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  const gap = longest > 0 ? ' ' : '';
  return fence + gap + text + gap + fence;
}

const itemMarkdown = ({ text, details }: Item): string =>
  [`- ${text}`, ...details.map((detail) => `  - ${detail}`)].join('\n');

function sectionBlocks({ title, groups, warnings }: Section): string[] {
  const lists = groups.flatMap((group) => [
    ...(group.title ? [`**${group.title}**`] : []),
    group.items.map(itemMarkdown).join('\n'),
  ]);
  return [`### ${title}`, ...warnings.map((each) => `> **Warning:** ${each}`), ...lists];
}

export function diffMarkdown(diff: Diff): string {
  const blocks = sectionsOf(diff, codeSpan).flatMap(sectionBlocks);
  return `${['## What users gain and lose', summaryOf(diff, codeSpan), ...blocks].join('\n\n')}\n`;
}
