import { posix } from 'node:path';
import type { Folder } from '../../files/folder';
import { placeholdersIn, translate } from '../../spec/placeholders';
import { isAbsolutePath } from '../../spec/server-entry';
import { Failure } from '../../text/failure';
import { climbsOut } from '../../text/paths';

const WINDOWS_PROGRAM_PATH = /^[A-Za-z]:[/\\].*\.(exe|cmd|bat)$/i;

/** A space is part of the command only in the path of a file that is really there. */
export function isCommandLine(folder: Folder, command: string): boolean {
  if (!/\s/.test(command) || command.trim() === '') return false;
  if (WINDOWS_PROGRAM_PATH.test(command)) return false;
  const path = translate(command).replace(/^\$\{PLUGIN_ROOT\}\//, './');
  return folder.locate(path).kind !== 'file';
}

/** The `./` form of a path that was written some other way, if it lies inside the plugin. */
export function asPluginPath(folder: Folder, written: string): string | undefined {
  const path = translate(written)
    .replaceAll('\\', '/')
    .replace(/^\$\{PLUGIN_ROOT\}(\/|$)/, './');
  const real = isAbsolutePath(path) ? folder.files.follow(path) : { path: posix.normalize(path) };
  if (real instanceof Failure || climbsOut(real.path)) return undefined;
  if (placeholdersIn(path).length > 0 || /^[A-Za-z]:/.test(real.path)) return undefined;
  if (folder.locate(real.path).kind === 'outside') return undefined;
  const isRoot = real.path === '.' || real.path === './';
  return isRoot ? './' : `./${real.path}`;
}
