// Where the closing --- is forgotten, a rule further down closes the frontmatter, and prose is read as YAML.
import { editFix, type Fix, insert } from '../../edits/change';
import { CLIENT_SKILL_FIELDS, SKILL_SCHEMA } from '../../spec/agent-skills';
import type { Frontmatter } from '../../syntax/frontmatter';
import { fieldsOf } from '../../syntax/schema';
import type { YamlField } from '../../syntax/yaml';
import { type Spot, textOf } from '../../text/source';

export const KNOWN_FIELDS = [...fieldsOf(SKILL_SCHEMA), ...Object.keys(CLIENT_SKILL_FIELDS)];

const LINE = /[^\r\n]*(?:\r\n?|\n)/g;
/** A blank line, or what is a comment in YAML and a heading in Markdown. */
const GAP = /^(#|\s*$)/;
const FIELD_OR_INDENTED = /^([a-z][\w-]*:(?!\/\/)|\s)/;

/** Where the lines start that read as prose: after a gap, and after the name and the description. */
export function proseStart({ block, fields }: Frontmatter): number | undefined {
  const required = ['name', 'description'].map((name) => fields.find((each) => each.name === name));
  const earliest = Math.max(...required.map((field) => field?.key.end ?? block.start));
  let gap: number | undefined;
  for (const { 0: line, index } of textOf(block).matchAll(LINE)) {
    const start = block.start + index;
    if (start <= earliest) continue;
    if (GAP.test(line)) gap ??= start;
    else if (gap !== undefined && !FIELD_OR_INDENTED.test(line)) return gap;
    else gap = undefined;
  }
  return undefined;
}

/** Ends the frontmatter at an offset, unless that would leave a field, or part of one, in the body. */
export function closeFix({ source, end }: Spot, offset: number): Fix | undefined {
  const lines = source.text.slice(offset, end).split(/[\r\n]/);
  const next = lines.find((line) => !GAP.test(line)) ?? '';
  const [key = ''] = next.split(':', 1);
  if (/^\s/.test(next) || KNOWN_FIELDS.includes(key)) return undefined;
  return editFix('Close the frontmatter', 'unsafe', source, [insert(offset, `---${source.eol}`)]);
}

/** Where the first blank line or comment is. */
export function firstGap({ block }: Frontmatter): number {
  const index = textOf(block).search(/\n[ \t]*\r?\n|\r[ \t]*\r|[\r\n]#/);
  return index < 0 ? Infinity : block.start + index;
}

/** True for a key that may as well be the first word of a sentence, as in "Note: read this". */
export function mayBeProse({ name, key }: YamlField, gap: number): boolean {
  if (KNOWN_FIELDS.includes(name)) return false;
  return /^[^a-z]/.test(name) || key.start > gap;
}
