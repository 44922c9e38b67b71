import { type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { toolArguments } from '../../core/formats/other-rules';
import { jsonText } from '../../core/text/words';
import { checkArguments, sampleOf } from '../../mcp/arguments';
import { viewOf } from '../../mcp/result';
import type { LiveTool, Target } from '../../protocol';
import type { Context } from '../context';
import { argumentSchemas } from '../json-service';
import { errorAt } from '../publisher';
import { answer } from '../requests';
import type { Run } from '../running-servers';

function toolOf(
  { servers }: Context,
  { root, id, tool: name }: Target & { tool: string },
): { run: Run; tool: LiveTool } {
  const run = servers.of(root).get(id);
  const tool = run?.live.tools.find((each) => each.name === name && each.usable);
  if (!run || !tool) throw new Error('The server is not connected, or no longer has this tool.');
  return { run, tool };
}

function diagnosticsOf(text: string, schema: unknown): Diagnostic[] {
  const { problems, unchecked } = checkArguments(text, schema);
  const asError = errorAt(toolArguments.id);
  const notes = unchecked.map((note) => ({
    ...asError(note),
    severity: DiagnosticSeverity.Information,
  }));
  return [...problems.map(asError), ...notes];
}

export function publishArguments({ connection }: Context, document: TextDocument): void {
  const schema = argumentSchemas.get(document.uri);
  const diagnostics = schema ? diagnosticsOf(document.getText(), schema) : [];
  void connection.sendDiagnostics({ uri: document.uri, version: document.version, diagnostics });
}

export function registerToolCalls(context: Context): void {
  answer(context, 'pluglens/arguments', (params) => {
    const { inputSchema } = toolOf(context, params).tool.definition;
    argumentSchemas.set(params.uri, inputSchema);
    const open = context.documents.get(params.uri);
    if (open) publishArguments(context, open);
    return jsonText(sampleOf(inputSchema) ?? {});
  });
  answer(context, 'pluglens/call', async (params, token) => {
    const { run, tool } = toolOf(context, params);
    const { value, problems } = checkArguments(params.text, tool.definition.inputSchema);
    if (problems.length > 0)
      return {
        ok: false,
        images: [],
        text: `The tool was not called:\n${problems.map(({ message }) => `  ${message}\n`).join('')}`,
      };
    return viewOf(await run.session.call(tool.name, value, token));
  });
}
