// Why a server's program did not start, and what to do about it.
import fs from 'node:fs';
import path from 'node:path';
import type { Command } from './launch';
import { IS_WINDOWS, windowsProgramAt } from './programs';

const INTERPRETERS: [ending: RegExp, interpreter: string][] = [
  [/\.[cm]?js$/i, 'node'],
  [/\.py$/i, 'python'],
];

function scriptOnWindows({ label, file }: Command): string {
  const script = JSON.stringify(label.replace(/^\.\//, () => '${PLUGIN_ROOT}/'));
  const interpreter = INTERPRETERS.find(([ending]) => ending.test(file))?.[1];
  const remedy = interpreter
    ? `Write "command": "${interpreter}", and put ${script} first in "args".`
    : `Make its interpreter the "command" and put ${script} first in "args", or add ${path.basename(file)}.cmd beside it.`;
  return `Windows cannot start ${JSON.stringify(label)}: it does not read #! lines, and starts only .exe, .com, .cmd and .bat files. ${remedy}`;
}

function notFound(command: Command): string {
  const { label, file, isFromGit } = command;
  const name = JSON.stringify(label);
  if (!path.isAbsolute(file))
    return `The command ${name} was not found on the PATH. Install it, or correct "command".`;
  if (fs.existsSync(file))
    return IS_WINDOWS
      ? scriptOnWindows(command)
      : `The interpreter of ${name} was not found. Check its #! line, and that the file has no Windows line ends.`;
  const forWindows = IS_WINDOWS ? undefined : windowsProgramAt(file);
  if (forWindows)
    return `The command ${name} is there only as ${path.basename(forWindows)}, which is for Windows. Add ${path.basename(file)} for this system.`;
  if (isFromGit)
    return `The command ${name} is not in the installed copy. Run git add on it, or correct "command".`;
  if (!label.startsWith('./'))
    return `The command ${name} was not found. Install or build it, or correct "command".`;
  return `The command ${name} was not found in the plugin. Build it, or correct "command".`;
}

export function startCause(command: Command, { code, message }: NodeJS.ErrnoException): string {
  const name = JSON.stringify(command.label);
  if (code === 'ENOENT') return notFound(command);
  if (code !== 'EACCES' || IS_WINDOWS)
    return `The command ${name} could not be started (${code ?? message}).`;
  if (command.isFromGit)
    return `The command ${name} is not executable in git. Run git update-index --chmod=+x on it, and commit.`;
  return `The command ${name} is not executable. Give it the execute permission (chmod +x).`;
}
