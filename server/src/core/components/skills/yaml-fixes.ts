import { type Fix, replaceFix } from '../../edits/change';
import { yamlText } from '../../syntax/frontmatter';
import type { YamlField, YamlValue } from '../../syntax/yaml';
import { type Spot, textOf } from '../../text/source';

export const quoteFix = (spot: Spot, text: string, safety: Fix['safety']): Fix =>
  replaceFix('Put the value in quotes', safety, spot, JSON.stringify(text));

export const isCollection = ({ type }: YamlValue): boolean => type === 'list' || type === 'map';

export function toTextFix({ name, key, value }: YamlField): Fix | undefined {
  if (value.plain && value.text !== '') return quoteFix(value, value.text, 'safe');
  const { items = [] } = value;
  if (items.length === 0 || items.some(isCollection)) return undefined;
  const whole = key.source.spot(key.end, value.end);
  // Rewriting the list would take its comments along.
  if (textOf(value).includes('#') || textOf(whole).includes('#')) return undefined;
  const separator = name === 'allowed-tools' ? ' ' : ', ';
  const words = items.map(({ text }) => text).join(separator);
  return replaceFix('Write it as one text', 'unsafe', whole, `: ${yamlText(words)}`);
}
