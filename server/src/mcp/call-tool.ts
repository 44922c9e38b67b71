import type { Client, Tool } from '@modelcontextprotocol/client';
import { maskResult } from '../core/secrets/answers';
import { recordIn } from '../core/text/records';
import type { LiveTool } from '../protocol';
import { refuseTooDeep } from './depth';
import type { Secrets } from './log';
import { type CallOutcome, checkOutput } from './result';

export interface ToolCall {
  /** As the server sent it, unmasked. */
  tool: LiveTool;
  args: Record<string, unknown>;
  timeout: number;
  signal: AbortSignal;
}

/** Sends one call, and gives its result checked and masked. */
export async function callTool(
  client: Client,
  { tool, args, timeout, signal }: ToolCall,
  secrets: Secrets,
): Promise<CallOutcome> {
  // Without the outputSchema the SDK hands over a result that breaks it, which the author needs to see.
  const toolDefinition = { ...tool.definition, outputSchema: undefined } as Tool;
  const request = { name: tool.name, arguments: args };
  const result = recordIn(await client.callTool(request, { toolDefinition, timeout, signal }));
  refuseTooDeep(result, 'the call');
  // Checked before it is masked, since a mask may well break the schema.
  const checked = checkOutput(result, tool.definition, (text) => secrets.mask(text, 'data'));
  return { result: maskResult(result, secrets), ...checked };
}
