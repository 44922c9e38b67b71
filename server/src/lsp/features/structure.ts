// Outline, formatting, folding and selection, which a file loses when it leaves VS Code's own JSON support.
import type { Context } from '../context';
import { jsonFile } from '../json-service';

export const STRUCTURE_FEATURES = {
  'textDocument/documentSymbol': 'documentSymbolProvider',
  'textDocument/formatting': 'documentFormattingProvider',
  'textDocument/rangeFormatting': 'documentRangeFormattingProvider',
  'textDocument/foldingRange': 'foldingRangeProvider',
  'textDocument/selectionRange': 'selectionRangeProvider',
};

export function registerStructure(context: Context): void {
  const { connection } = context;
  connection.onDocumentSymbol(({ textDocument }) => {
    const json = jsonFile(context, textDocument.uri);
    return json?.service.findDocumentSymbols2(json.document, json.parsed, { resultLimit: 5000 });
  });
  const format: Parameters<typeof connection.onDocumentFormatting>[0] = (params) => {
    const json = jsonFile(context, params.textDocument.uri);
    const insertFinalNewline =
      params.options.insertFinalNewline ?? /[\r\n]$/.test(json?.document.getText() ?? '');
    return json?.service.format(json.document, (params as { range?: never }).range, {
      ...params.options,
      insertFinalNewline,
    });
  };
  connection.onDocumentFormatting(format);
  connection.onDocumentRangeFormatting(format);
  connection.onFoldingRanges(({ textDocument }) => {
    const json = jsonFile(context, textDocument.uri);
    return json?.service.getFoldingRanges(json.document, { rangeLimit: 5000 });
  });
  connection.onSelectionRanges(({ textDocument, positions }) => {
    const json = jsonFile(context, textDocument.uri);
    return json?.service.getSelectionRanges(json.document, positions, json.parsed);
  });
}
