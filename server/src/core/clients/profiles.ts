// `npm run verify:clients` compares the profiles of Claude Code, Codex and Copilot CLI with what those clients list.
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { copilotCli } from './copilot-cli';
import { cursor } from './cursor';
import { gemini } from './gemini';
import type { Profile } from './profile';
import { vscode } from './vscode';

export const PROFILES = [codex, copilotCli, vscode, claudeCode, cursor, gemini];

/** A client also goes by the id of its format, as Copilot CLI does by `copilot`. */
export const profileNamed = (id: string): Profile | undefined =>
  PROFILES.find((profile) => profile.id === id || profile.format?.id === id);
