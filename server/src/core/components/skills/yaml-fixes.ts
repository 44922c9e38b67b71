// Edits to frontmatter that change one value, and keep every other value and every comment.
import { type Edit, editFix, type Fix, insert, replace, replaceFix } from '../../edits/change';
import { removeSpot } from '../../edits/json-edits';
import { type Frontmatter, yamlText } from '../../syntax/frontmatter';
import type { YamlField, YamlValue } from '../../syntax/yaml';
import { type Spot, textOf } from '../../text/source';

export const quoteFix = (spot: Spot, text: string, safety: Fix['safety']): Fix =>
  replaceFix('Put the value in quotes', safety, spot, JSON.stringify(text));

export const isCollection = ({ type }: YamlValue): boolean => type === 'list' || type === 'map';

const TEXT_FIELDS = ['description', 'license', 'compatibility', 'allowed-tools'];
const BLANK_OR_COMMENT = /^\s*(#|$)/;

/** Gives a field a text, in place of the one that it has or of nothing. */
export function setText({ key, value }: YamlField, text: string): Edit | undefined {
  const written = yamlText(text);
  if (value.start < value.end) {
    const headerComment = /^[|>][-+\d]*([ \t]+#[^\r\n]*)/.exec(textOf(value))?.[1] ?? '';
    return replace(value, written + headerComment);
  }
  const { source } = key;
  const rest = source.text.slice(key.end, source.lineAt(key.end).end);
  const colon = /^[ \t]*:([ \t]*$)?/.exec(rest)?.[0];
  if (colon === undefined) return undefined;
  return replace(source.spot(key.end, key.end + colon.length), `: ${written}`);
}

/** Adds a first field. Nothing where the fields stand in braces, or some are merged in from an anchor. */
export function addText(
  { block, fields }: Frontmatter,
  name: string,
  text: string,
): Edit | undefined {
  if (fields.some((field) => field.name === '<<')) return undefined;
  const { source } = block;
  const lines = source.text.slice(block.start, fields[0]?.key.start ?? block.end).split(/[\r\n]/);
  if (!lines.every((line) => BLANK_OR_COMMENT.test(line))) return undefined;
  const indentation = lines.at(-1) ?? '';
  return insert(block.start, `${indentation}${name}: ${yamlText(text)}${source.eol}`);
}

/** For `[week]`, where the brackets were meant as text. */
export function quoteBracketsFix({ value }: YamlField, safety: Fix['safety']): Fix | undefined {
  if (value.tied) return undefined;
  const written = textOf(value);
  const mayBeMeantAsList = /^.\s*(["']|.$)/.test(written);
  return quoteFix(value, written, mayBeMeantAsList ? 'unsafe' : safety);
}

function joinItemsFix({ name, key, value }: YamlField, items: YamlValue[]): Fix | undefined {
  if (items.length === 0) return undefined;
  if (items.some((item) => isCollection(item) || item.type === 'null')) return undefined;
  const texts = items.map(({ text }) => text);
  const runTogether = texts.length > 1 && texts.some((text) => /^$|[\s,]/.test(text));
  if (runTogether) return undefined;
  const whole = key.source.spot(key.end, value.end);
  // Rewriting the list would take its comments along.
  if (textOf(whole).includes('#')) return undefined;
  const words = texts.join(name === 'allowed-tools' ? ' ' : ', ');
  return replaceFix('Write it as one text', 'unsafe', whole, `: ${yamlText(words)}`);
}

/** Nothing for `null` or `~`, which say that there is no text. */
export function toTextFix(field: YamlField): Fix | undefined {
  const { value } = field;
  if (value.tied || value.type === 'null') return undefined;
  if (value.items) return joinItemsFix(field, value.items);
  if (!value.plain) return undefined;
  // `license: false` says that there is none, and names no licence.
  const mayMeanNone = value.type === 'boolean' && TEXT_FIELDS.includes(field.name);
  return quoteFix(value, value.text, mayMeanNone ? 'unsafe' : 'safe');
}

export const isSameField = (one: YamlField, other: YamlField): boolean =>
  textOf(one.key) === textOf(other.key) &&
  textOf(one.value) === textOf(other.value) &&
  one.value.text === other.value.text;

/** Removes a field's lines. That is safe only when it repeats another and nothing else goes or shifts. */
export function removeRepeatFix({ key, value }: YamlField, isSame: boolean): Fix | undefined {
  const { source } = key;
  const before = source.text.slice(source.lineAt(key.start).start, key.start);
  const lastLine = source.lineAt(value.end);
  const after = source.text.slice(value.end, lastLine.end).trim();
  if (before.trim() !== '' || !BLANK_OR_COMMENT.test(after)) return undefined;

  const whole = source.spot(key.start, lastLine.end);
  // A blank line or a comment that moved up could become part of a block text above.
  const nextLine = /(?:\r\n?|\n) *[^\s#]/y;
  nextLine.lastIndex = lastLine.end;
  const standsAlone = !value.tied && !textOf(whole).includes('#') && nextLine.test(source.text);
  const safety = isSame && standsAlone ? 'safe' : 'manual';
  return editFix('Remove this one', safety, source, [removeSpot(whole)]);
}
