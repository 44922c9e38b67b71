// One call of a tool, which is sent a second time only if the server cannot have run it.
import { isDeepStrictEqual } from 'node:util';
import type { Client, Tool } from '@modelcontextprotocol/client';
import { maskResult } from '../core/secrets/answers';
import { recordIn } from '../core/text/records';
import type { Live, LiveTool } from '../protocol';
import type { Connection } from './connection';
import { refuseTooDeep } from './depth';
import { isBroken, isUnknownSession, wasNotSent } from './http-causes';
import type { Secrets } from './log';
import type { Remote } from './remote';
import { type CallOutcome, checkOutput } from './result';

const CANCELLED: CallOutcome = { failure: 'The call was cancelled.' };

/** What a call needs of its session. A recovery may replace the connection and the tools. */
export interface Callee {
  secrets: Secrets;
  remote?: Remote;
  timeoutMs: number;
  live(): Live;
  connection(): Connection | undefined;
  toolNamed(name: string): LiveTool | undefined;
  wait<T>(work: () => Promise<T>): Promise<T>;
  recover(): Promise<void>;
  causeOf(error: unknown): Promise<string>;
  lock(reason: string): void;
}

interface Call {
  /** The tool's name as it is shown, which may be masked. */
  name: string;
  /** As the server sent it. */
  tool: LiveTool;
  args: Record<string, unknown>;
  signal?: AbortSignal;
}

/** Gives the result checked and masked. */
async function send(
  { secrets, timeoutMs }: Callee,
  client: Client,
  { tool, args, signal }: Call,
): Promise<CallOutcome> {
  // Without the outputSchema the SDK hands over a result that breaks it, which the author needs to see.
  const toolDefinition = { ...tool.definition, outputSchema: undefined } as Tool;
  const options = { toolDefinition, timeout: 2 * timeoutMs, signal };
  const result = recordIn(await client.callTool({ name: tool.name, arguments: args }, options));
  refuseTooDeep(result, 'the call');
  // Checked before it is masked, since a mask may well break the schema.
  const checked = checkOutput(result, tool.definition, (text) => secrets.mask(text, 'data'));
  return { result: maskResult(result, secrets), ...checked };
}

function isSafeToRepeat(error: unknown, { isStateful }: Connection): boolean {
  return wasNotSent(error) || (isStateful && isUnknownSession(error));
}

async function failed(callee: Callee, error: unknown): Promise<CallOutcome> {
  const { remote } = callee;
  const failure = await callee.causeOf(error);
  if (remote?.needsSignIn(error)) {
    remote.rememberChallenge();
    callee.lock(failure);
    return { failure, needsSignIn: true };
  }
  if (!remote || !isBroken(error, remote.entry.url)) return { failure };
  void callee.recover();
  if (wasNotSent(error)) return { failure };
  return { failure: `${failure} The tool may have run, so the call was not repeated.` };
}

export async function callTool(callee: Callee, call: Call, mayRepeat = true): Promise<CallOutcome> {
  const { name, tool, signal } = call;
  const connection = callee.connection();
  const live = callee.live();
  if (signal?.aborted) return CANCELLED;
  if (!connection || live.status !== 'connected')
    return { failure: live.detail, needsSignIn: live.status === 'needs-auth' };
  // The user agreed to call the tool as it was.
  if (!isDeepStrictEqual(callee.toolNamed(name)?.definition, tool.definition))
    return { failure: 'The server has restarted and this tool has changed, so it was not called.' };
  const over = new AbortController();
  signal?.addEventListener('abort', () => over.abort());
  try {
    return await callee.wait(() =>
      send(callee, connection.client, { ...call, signal: over.signal }),
    );
  } catch (error) {
    over.abort();
    if (signal?.aborted) return CANCELLED;
    if (!mayRepeat || !callee.remote || !isSafeToRepeat(error, connection))
      return failed(callee, error);
    await callee.recover();
    return callTool(callee, call, false);
  }
}
