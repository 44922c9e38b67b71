import type { Readable } from 'node:stream';

const LINE_FEED = 10;

/**
 * Gives whole lines. `onOverflow` gets the start of a line that passes `most` bytes.
 * Returns a way to see the text that no line end has followed yet.
 */
export function readLines(
  stream: Readable,
  most: number,
  onLine: (line: string) => void,
  onOverflow: (start: string) => void,
): () => string {
  let pending: Buffer[] = [];
  let size = 0;
  const unfinished = (): string => Buffer.concat(pending).toString();
  const take = (): string => {
    const text = unfinished().replace(/\r$/, '');
    pending = [];
    size = 0;
    return text;
  };
  stream.on('data', (chunk: Buffer) => {
    let start = 0;
    while (start < chunk.length && !stream.destroyed) {
      const end = chunk.indexOf(LINE_FEED, start);
      const endsLine = end >= 0;
      const piece = chunk.subarray(start, endsLine ? end : chunk.length);
      pending.push(piece);
      size += piece.length;
      start += piece.length + 1;
      if (size > most) onOverflow(take());
      else if (endsLine) onLine(take());
    }
  });
  stream.on('end', () => {
    if (size > 0) onLine(take());
  });
  return unfinished;
}
