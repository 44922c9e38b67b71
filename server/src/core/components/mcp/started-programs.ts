import { isPosixShell } from '../../syntax/shell';
import type { Program } from '../common/programs';
import type { Started } from '../common/subjects';
import { type BundledPath, sortArguments } from './bundled-paths';
import type { ServerFields } from './server-fields';

function programsOf(server: ServerFields, paths: readonly BundledPath[]): Program[] {
  const command = paths.find(({ role }) => role === 'command');
  if (command) return [{ target: command.target, at: command.at, startedBy: 'system' }];
  const { plain, shell } = sortArguments(server);
  if (!isPosixShell(server.command?.value ?? '') || shell.length > 0) return [];
  const first = plain.find(({ value }) => !value.startsWith('-'));
  const script = paths.find(({ at }) => at === first);
  return script ? [{ target: script.target, at: script.at, startedBy: 'shell' }] : [];
}

/** What the rules on bundled programs need to know of a server. */
export const startedPrograms = (server: ServerFields, paths: readonly BundledPath[]): Started => ({
  programs: programsOf(server, paths),
  failure: 'the server will fail to start',
  windowsAdvice: 'For users there, make the command an interpreter that they have, such as node.',
});
