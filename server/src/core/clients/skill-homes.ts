// Which clients a folder of loose skills is for.
import type { Format } from '../engine/component';
import { CLAUDE_HOME } from '../formats/loose-skills';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { copilotCli } from './copilot-cli';
import type { Profile } from './profile';

const OWNERS = new Map([
  [CLAUDE_HOME, [claudeCode]],
  ['.agents/skills', [codex, copilotCli]],
  ['.codex/skills', [codex]],
  ['.github/skills', [copilotCli]],
]);

/** A project's own skills lie in a dot-folder. */
export const isProjects = (file: string): boolean => file.startsWith('.');

const homeOf = (file: string): string => file.split('/').slice(0, 2).join('/');

/** The clients that must all skip a loose skill for that to be an error. */
export function judgesAt(file: string): Profile[] {
  return isProjects(file) ? (OWNERS.get(homeOf(file)) ?? []) : [codex, copilotCli];
}

/** Whether a client is known to come upon a file. In a project, it reads only some folders of skills. */
export function looksAt(profile: Profile, { kind }: Format, file: string): boolean {
  if (kind !== 'skills' || !isProjects(file)) return true;
  if (profile === copilotCli && homeOf(file) === CLAUDE_HOME) return true;
  return judgesAt(file).includes(profile);
}
