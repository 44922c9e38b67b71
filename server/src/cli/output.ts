import fs from 'node:fs';
import { mask } from '../core/secrets/masking';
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

const standIns: [path: string, shown: string][] = [];

/** From now on messages have these names for a scratch copy's paths. Results stay as they are. */
export function showInstead(paths: typeof standIns): void {
  standIns.push(...paths);
}

const withStandIns = (text: string): string =>
  standIns.reduce((each, [path, shown]) => each.replaceAll(path, () => shown), text);

function emit(descriptor: 1 | 2, text: string): void {
  progress('');
  // Paths and names reach the output by many ways, and an issued key may stand in any of them.
  const shown = mask(descriptor === 2 ? withStandIns(text) : text, 'name');
  // A Windows console needs the stream to turn UTF-8 and colours into its own calls.
  if (isTerminal(descriptor)) streamOf(descriptor).write(shown);
  else write(descriptor, shown);
}

/** The runner of GitHub Actions obeys a line that starts with `::`, after any blanks. */
const COMMAND_START = /^((?:[^\S\r\n\u2028\u2029]|\x85)*)::/gm;

/** It also obeys `##[` anywhere. The escape leaves JSON with the same value, and no line of JSON starts with `::`. */
const withoutCommands = (text: string): string =>
  text.replace(COMMAND_START, '$1: :').replaceAll('##[', '#\\u0023[');

/** Outside GitHub Actions the text stays as it is, so that a diff still applies. */
export const print = (text: string): void =>
  emit(1, process.env.GITHUB_ACTIONS ? withoutCommands(text) : text);

/** Only for our own annotations, which are commands. */
export const printCommands = (text: string): void => emit(1, text);

/** Foreign text that is only read: neither a terminal nor a CI runner will obey it. */
export const disarm = (text: string): string =>
  withoutCommands(inert(text).replaceAll('##[', '## ['));

export const warn = (text: string): void => emit(2, `${disarm(text)}\n`);

export const wantsColour = (): boolean =>
  !process.env.NO_COLOR && process.env.TERM !== 'dumb' && isTerminal(1);
