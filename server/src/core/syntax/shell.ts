// Command lines, as far as they can be read without a shell.
import { split } from 'shlex';

const SHELL = /(^|[/\\])(sh|bash|zsh|dash|fish|cmd|pwsh|powershell)(\.exe)?$/i;

const INTERPRETER = /(^|[/\\])(node|nodejs|bun|deno|tsx|python[\d.]*|py|ruby|perl|php)(\.exe)?$/i;

const SCRIPT_FLAG = /^(-[a-z]*c|-e|-p|-r|--eval|--print|eval|-command|\/[ck])$/i;

/** What may stand between a program and its script flag: other flags, and their usual values. */
const OPTION = /^(-|\/[a-z]$|bypass$|module$)/i;

export const isPosixShell = (program: string): boolean =>
  /(^|[/\\])(sh|bash|zsh|dash|ksh)$/.test(program);

export const runsScripts = (program: string): boolean =>
  SHELL.test(program) || INTERPRETER.test(program);

/** Where an inline script starts among a command's words, as in `sh -c "…"`. Its `${…}` are the script's own. */
export function inlineScript(
  words: readonly string[],
): { index: number; shell: boolean } | undefined {
  let program: string | undefined;
  for (const [index, word] of words.entries()) {
    if (runsScripts(word)) program = word;
    else if (program && SCRIPT_FLAG.test(word))
      return { index: index + 1, shell: SHELL.test(program) };
    else if (!OPTION.test(word)) program = undefined;
  }
  return undefined;
}

/** A command line's words, or nothing when only a shell could run it. */
export function splitCommandLine(line: string): string[] | undefined {
  if (/[|&;<>`]|\$\(/.test(line.replace(/"[^"]*"|'[^']*'/g, ''))) return undefined;
  try {
    // A backslash here is a Windows separator far more often than an escape.
    return split(line.replace(/'[^']*'|\\(?![" ])/g, (text) => (text === '\\' ? '\\\\' : text)));
  } catch {
    return undefined;
  }
}
