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

const MARKUP = /[<>`|[\]@#&]/;
/** Between <code> tags Markdown still applies, so emphasis, addresses and formulas are escaped too. */
const PUNCTUATION = /[<>`|[\]@#&\\*_~:$]|(?<=www)\./gi;

/** GitHub links a mention or an issue's number even after a backslash. In code it links neither. */
function codeSpan(written: string): string {
  const text = oneLine(written) || ' ';
  if (!MARKUP.test(text)) return `\`${text}\``;
  return `<code>${text.replace(PUNCTUATION, (char) => `&#${char.charCodeAt(0)};`)}</code>`;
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
