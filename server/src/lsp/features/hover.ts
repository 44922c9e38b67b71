import type { Hover, Position } from 'vscode-languageserver/node';
import { maskerAt } from '../../core/secrets/masking';
import { rangeOf } from '../../core/text/source';
import type { Context } from '../context';
import { jsonFile } from '../json-service';
import { cursorIn, openFile } from '../open-file';

/** Text from a plugin or server, made safe for a Markdown hover. */
const escapeMarkdown = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, '\\$&');

function componentHover(context: Context, uri: string, position: Position): Hover | undefined {
  const file = openFile(context, uri);
  if (!file) return undefined;
  const [run] = context.servers.of(file.root).values();
  const locations = { root: file.root, data: run?.dataDir };
  const description = file.owner.describe?.(cursorIn(file, position), locations);
  if (!description) return undefined;
  const value = description.paragraphs
    .map(maskerAt(description.at))
    .map(escapeMarkdown)
    .join('\n\n');
  return { range: rangeOf(description.at), contents: { kind: 'markdown', value } };
}

export function registerHover(context: Context): void {
  context.connection.onHover(({ textDocument: { uri }, position }) => {
    const hover = componentHover(context, uri, position);
    if (hover) return hover;
    const json = jsonFile(context, uri);
    return json?.service.doHover(json.document, position, json.parsed);
  });
}
