import { isRecord } from '../core/text/records';
import { count, inert } from '../core/text/words';
import type { CallView } from '../protocol';
import { valueProblems } from './schemas';

export interface CallOutcome {
  result?: Record<string, unknown>;
  /** Why there is no result. */
  failure?: string;
  /** What the server asked for during the call, and did not get. */
  refusal?: string;
}

const IMAGE_TYPES = /^image\/(png|jpeg|gif|webp)$/;

/** Notices a server asking for a model or the user, as a request (old era) or inside a result or error (new era). */
export function refusalIn(message: object): string | undefined {
  const { method, result, error } = message as {
    method?: string;
    result?: { inputRequests?: unknown };
    error?: { data?: { requiredCapabilities?: unknown } };
  };
  const wish = JSON.stringify(
    method ?? result?.inputRequests ?? error?.data?.requiredCapabilities ?? '',
  );
  const asked = /"(sampling|elicitation)[/"]/.exec(wish)?.[1];
  return (
    asked &&
    `The server asked for ${asked} (${asked === 'sampling' ? "a model's answer" : 'input from the user'}), which Pluglens refuses. Try this tool in an agent client.`
  );
}

function prettyJson(text: string): string {
  try {
    return /^\s*[[{]/.test(text) && !/\d{16}/.test(text)
      ? JSON.stringify(JSON.parse(text), null, 2)
      : text;
  } catch {
    return text;
  }
}

function blockText(block: Record<string, unknown>): string {
  if (typeof block.text === 'string') return prettyJson(block.text);
  if (isRecord(block.resource))
    return `[resource ${String(block.resource.uri)}]\n${blockText({ type: 'binary', data: block.resource.blob, ...block.resource })}`;
  if (typeof block.data === 'string')
    return `[${String(block.type)}: ${String(block.mimeType)}, ${count(Buffer.byteLength(block.data, 'base64'), 'byte')}]`;
  return `[${String(block.type)} ${String(block.uri ?? '')}]`;
}

/** How a result falls short of the tool's outputSchema. */
export function outputProblems(
  { result }: CallOutcome,
  { outputSchema }: Record<string, unknown>,
): string[] {
  if (!result || result.isError || outputSchema === undefined) return [];
  if (result.structuredContent === undefined)
    return ['The tool has an outputSchema, and gave no structuredContent.'];
  return (
    valueProblems(outputSchema, result.structuredContent, 'The result') ?? [
      { message: 'The outputSchema cannot be used.' },
    ]
  ).map(({ message }) => message);
}

/** A call's outcome as plain text, for a terminal or an editor. */
export function viewOf(outcome: CallOutcome, definition: Record<string, unknown>): CallView {
  const { result, failure, refusal } = outcome;
  const blocks = Array.isArray(result?.content) ? result.content.filter(isRecord) : [];
  const texts = blocks.map(blockText);
  const structured =
    result?.structuredContent === undefined
      ? undefined
      : JSON.stringify(result.structuredContent, null, 2);
  const problems = outputProblems(outcome, definition);
  const paragraphs = [
    refusal,
    failure && `The call failed. ${failure}`,
    result?.isError ? 'The tool reported an error:' : undefined,
    ...texts,
    structured !== undefined && !texts.includes(structured)
      ? `Structured content:\n${structured}`
      : undefined,
    result && texts.length === 0 && structured === undefined ? '(The result is empty.)' : undefined,
    problems.length > 0
      ? `The result breaks the tool's outputSchema, so clients fail this call:\n${problems.map((problem) => `  ${problem}`).join('\n')}`
      : undefined,
  ];
  return {
    ok: !!result && !result.isError && !refusal && problems.length === 0,
    text: `${inert(paragraphs.filter(Boolean).join('\n\n').replaceAll('\r\n', '\n'))}\n`,
    images: blocks.flatMap(({ mimeType, data }) => {
      const extension = IMAGE_TYPES.exec(String(mimeType))?.[1];
      return extension && typeof data === 'string' ? [{ extension, base64: data }] : [];
    }),
  };
}
