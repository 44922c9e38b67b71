import type { Suggestion } from '../../engine/assistance';
import type { Cursor } from '../../engine/component';
import { type Spot, textOf } from '../../text/source';
import { inJson } from '../../text/words';
import { extended, pathSuggestions, stringAtCursor } from '../common/suggestions';
import type { HooksDialect } from './dialect';

const PATH_SYNTAX = { encode: inJson, rest: /^[^\s"'\\]*/ };

/** In a command: the client's variable for the plugin's folder, and after it the plugin's files. */
export function suggestInCommand(cursor: Cursor, dialect: HooksDialect): Suggestion[] {
  const open = stringAtCursor(cursor);
  if (!open || !dialect.commandFields.includes(open.node.owner?.name ?? '')) return [];
  const { source, offset, folder } = cursor;
  const typed = textOf(open.typed);
  const before = (text: string): Spot => source.spot(offset - text.length, offset);

  const [, variable = '', path = ''] = /\$\{?(\w+)\}?(?:\\")?\/([^\s"'\\]*)$/.exec(typed) ?? [];
  if (dialect.rootVariables.includes(variable))
    return pathSuggestions(folder, '', before(path), PATH_SYNTAX);

  const [started] = /\$\{?\w*$/.exec(typed) ?? [];
  if (started === undefined) return [];
  const over = extended(before(started), /^\w*\}?/);
  const documentation = "The plugin's folder.";
  return dialect.rootVariables.map((name) => ({
    label: `\${${name}}`,
    kind: 'variable',
    over,
    documentation,
  }));
}
