// Only cmd runs a .cmd or .bat file, and it must not take an argument for a command or a variable.
// cross-spawn would do this too, but it follows a #! line and hides some exits.

/** Quotes do not protect a percent sign. An empty part of a variable after it keeps it from starting a name. */
const PERCENT = '%%cd:~,%';

/** A quote is doubled, so that cmd stays inside quotes each time that it reads the line. */
function quoted(word: string): string {
  if (/[\r\n]/.test(word)) throw new Error('a batch file cannot be given a line break');
  const escaped = word
    .replace(/\\+(?="|$)/g, (backslashes) => backslashes + backslashes)
    .replaceAll('"', '""')
    .replaceAll('%', PERCENT);
  return `"${escaped}"`;
}

/** The arguments of cmd. /d leaves out the user's startup commands, and /v:off keeps !NAME! as it is. */
export function batchArguments(file: string, args: string[]): string[] {
  const line = [file, ...args].map(quoted).join(' ');
  return ['/d', '/e:on', '/v:off', '/s', '/c', `"${line}"`];
}
