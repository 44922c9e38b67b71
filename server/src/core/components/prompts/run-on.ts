// A description with <example> blocks below it, which authors write as if it were free text.
import { type Fix, replaceFix } from '../../edits/change';
import { fieldsOf } from '../../syntax/schema';
import { type Spot, textOf } from '../../text/source';
import type { PromptSubject } from './dialect';

const KEY = 'description:';
/** Words that start a line of an example's dialogue, and are no fields. */
const DIALOGUE = ['user', 'assistant', 'context', 'commentary'];

/** Where the examples end: at the next field that stands outside them. */
function lengthOf(text: string, fields: string[]): number {
  for (const { 1: key = '', index } of text.matchAll(/(?<=[\r\n])([a-z][\w-]*):/g)) {
    const before = text.slice(0, index);
    const isInExample = before.lastIndexOf('<example') > before.lastIndexOf('</example');
    if (isInExample || DIALOGUE.includes(key)) continue;
    if (fields.includes(key) || before.trimEnd().endsWith('>')) return index;
  }
  return text.length;
}

/** The description from its key to its last line, when its examples break the YAML. */
export function runOnDescription({
  source,
  frontmatter: { block, errors },
  dialect,
}: PromptSubject): Spot | undefined {
  const offset = textOf(block).search(/^description:[ \t]+[^\s"']/m);
  if (offset < 0) return undefined;
  const rest = textOf(block).slice(offset);
  const text = rest.slice(0, lengthOf(rest, fieldsOf(dialect.schema))).trimEnd();
  if (!text.includes('<example') || !/[\r\n]/.test(text)) return undefined;
  const whole = source.spot(block.start + offset, block.start + offset + text.length);
  const isBroken = errors.some(({ entry }) => entry.start < whole.end && whole.start < entry.end);
  return isBroken ? whole : undefined;
}

export function textBlockFix(whole: Spot): Fix {
  const lines = textOf(whole)
    .slice(KEY.length)
    .replace(/^[ \t]+[|>][-+\d]*[ \t]*(?=[\r\n])/, '')
    .trim()
    .split(/\r\n?|\n/);
  const indented = lines.map((line) => (line === '' ? line : `  ${line}`));
  const text = [`${KEY} |-`, ...indented].join(whole.source.eol);
  return replaceFix('Write the description as a text block', 'unsafe', whole, text);
}
