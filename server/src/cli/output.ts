import fs from 'node:fs';
import { inert } from '../core/text/words';

/** Writes to the descriptor itself: setting up process.stdout takes longer than checking a small plugin. */
function write(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  let offset = 0;
  while (offset < bytes.length) {
    try {
      offset += fs.writeSync(descriptor, bytes, offset);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // A reader that has seen enough, such as `head`, is no failure.
      if (code === 'EPIPE' || code === 'EOF') return;
      if (code !== 'EAGAIN') throw error;
    }
  }
}

const streamOf = (descriptor: 1 | 2): NodeJS.WriteStream =>
  descriptor === 1 ? process.stdout : process.stderr;

const isTerminal = (descriptor: 1 | 2): boolean =>
  fs.fstatSync(descriptor).isCharacterDevice() && streamOf(descriptor).isTTY === true;

let showsProgress = false;

/** One line on a terminal, overwritten by the next. Nothing anywhere else. */
export function progress(text: string): void {
  if ((text === '' && !showsProgress) || !isTerminal(2)) return;
  showsProgress = text !== '';
  const width = (process.stderr.columns || 80) - 1;
  process.stderr.write(`\r\x1b[K${inert(text).slice(0, width)}`);
}

function emit(descriptor: 1 | 2, text: string): void {
  progress('');
  // A Windows console needs the stream to turn UTF-8 and colours into its own calls.
  if (isTerminal(descriptor)) streamOf(descriptor).write(text);
  else write(descriptor, text);
}

export const print = (text: string): void => emit(1, text);

/** A CI runner reads a line that starts with `::` as a command, so no foreign text may start one. */
export const disarm = (text: string): string =>
  inert(text)
    .replace(/^(\s*)::/gm, '$1: :')
    .replaceAll('##[', '## [');

export const warn = (text: string): void => emit(2, `${disarm(text)}\n`);

export const wantsColour = (): boolean =>
  !process.env.NO_COLOR && process.env.TERM !== 'dumb' && isTerminal(1);
