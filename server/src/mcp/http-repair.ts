// Repairs the replies in a response's body, before the SDK can drop them.
import { createParser, type EventSourceParser } from 'eventsource-parser';
import { repairMessage } from './repair-message';

type Warn = (warning: string) => void;

function repaired(json: string, warn: Warn): string {
  let message: unknown;
  try {
    message = JSON.parse(json);
  } catch {
    return json;
  }
  const repair = repairMessage(message);
  if (!repair) return json;
  warn(repair.warning);
  return JSON.stringify(repair.message);
}

function repairJson(warn: Warn): TransformStream<string, string> {
  let json = '';
  return new TransformStream({
    transform(chunk) {
      json += chunk;
    },
    flush: (controller) => controller.enqueue(repaired(json, warn)),
  });
}

function repairEvents(warn: Warn): TransformStream<string, string> {
  let parser: EventSourceParser;
  return new TransformStream({
    start(controller) {
      parser = createParser({
        onRetry: (ms) => controller.enqueue(`retry: ${ms}\n`),
        onEvent({ id, event, data }) {
          const lines = repaired(data, warn)
            .split('\n')
            .map((line) => `data: ${line}`);
          if (id !== undefined) lines.push(`id: ${id}`);
          if (event !== undefined) lines.push(`event: ${event}`);
          controller.enqueue(`${lines.join('\n')}\n\n`);
        },
      });
    },
    transform: (chunk) => parser.feed(chunk),
  });
}

export function repairBody(
  body: ReadableStream<Uint8Array>,
  isEventStream: boolean,
  warn: Warn,
): ReadableStream<Uint8Array> {
  return body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(isEventStream ? repairEvents(warn) : repairJson(warn))
    .pipeThrough(new TextEncoderStream());
}
