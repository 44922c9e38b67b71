import { type Fix, replaceFix } from '../../edits/change';
import { yamlText } from '../../syntax/frontmatter';
import type { YamlField, YamlValue } from '../../syntax/yaml';
import { type Spot, textOf } from '../../text/source';

export const quoteFix = (spot: Spot, text: string, safety: Fix['safety']): Fix =>
  replaceFix('Put the value in quotes', safety, spot, JSON.stringify(text));

export const isCollection = ({ type }: YamlValue): boolean => type === 'list' || type === 'map';

export function toTextFix({ name, key, value }: YamlField): Fix | undefined {
  if (value.plain && value.text !== '') return quoteFix(value, value.text, 'safe');
  if (
    !value.items?.length ||
    value.items.some((item) => isCollection(item)) ||
    textOf(value).includes('#')
  )
    return undefined;
  const words = value.items.map(({ text }) => text).join(name === 'allowed-tools' ? ' ' : ', ');
  const whole = key.source.spot(key.end, value.end);
  return textOf(whole).includes('#')
    ? undefined
    : replaceFix('Write it as one text', 'unsafe', whole, `: ${yamlText(words)}`);
}
