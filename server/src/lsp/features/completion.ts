import { type CompletionItem, InsertTextFormat } from 'vscode-languageserver/node';
import type { Suggestion } from '../../core/engine/assistance';
import { rangeOf } from '../../core/text/source';
import type { Context } from '../context';
import { jsonFile } from '../json-service';
import { cursorIn, openFile } from '../open-file';

const KINDS = { variable: 6, field: 10, value: 12, snippet: 15, file: 17, folder: 19 } as const;

function itemOf({ kind, over, text, ...shown }: Suggestion): CompletionItem {
  return {
    ...shown,
    kind: KINDS[kind],
    textEdit: { range: rangeOf(over), newText: text ?? shown.label },
    insertTextFormat: kind === 'snippet' ? InsertTextFormat.Snippet : undefined,
  };
}

export function registerCompletion(context: Context): void {
  context.connection.onCompletion(({ textDocument: { uri }, position }) => {
    const file = openFile(context, uri);
    const suggestions = file?.owner.suggest?.(cursorIn(file, position));
    const json = suggestions?.length ? undefined : jsonFile(context, uri);
    if (json) return json.service.doComplete(json.document, position, json.parsed);
    return suggestions?.map(itemOf);
  });
}
