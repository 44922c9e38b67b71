// How each client finds and reads agents and commands.
import agent from '../../../../schemas/native/agent.schema.json';
import command from '../../../../schemas/native/command.schema.json';
import type { Component } from '../engine/component';
import type { Dialect } from '../components/prompts/dialect';
import { promptsIn } from '../components/prompts/prompts';
import { COPILOT_NAMESPACE } from './agent-plugins/namespaces';

const AGENTS = { scope: 'agent', folder: 'agents', field: 'agents' } as const;
const COMMANDS = { scope: 'command', folder: 'commands', field: 'commands' } as const;
/** For a client that would not load a README in the folder, which is no loss. */
const MARKDOWN_BUT_README = /^(?!README\.md$).*\.md$/;

const CLAUDE = {
  listed: 'adds',
  files: /\.md$/i,
  isDeep: true,
  reportsUnread: true,
  onFault: 'drops fields',
} as const;

export const CLAUDE_PROMPTS: Component[] = [
  promptsIn({ ...AGENTS, ...CLAUDE, schema: agent.definitions['claude-code'] }),
  promptsIn({
    ...COMMANDS,
    ...CLAUDE,
    hasNamedForms: true,
    schema: command.definitions['claude-code'],
  }),
];

/** Codex reads no agents from a plugin. */
export const CODEX_PROMPTS: Component[] = [
  promptsIn({
    ...COMMANDS,
    listed: 'stands in',
    files: MARKDOWN_BUT_README,
    isDeep: true,
    schema: command.definitions.codex,
    onFault: 'makes no skill',
  }),
];

const COPILOT = { isDeep: false, reportsUnread: true, onFault: 'skips' } as const;
const COPILOT_DIALECTS: Dialect[] = [
  { ...AGENTS, ...COPILOT, files: MARKDOWN_BUT_README, schema: agent.definitions.copilot },
  { ...COMMANDS, ...COPILOT, files: /\.md$/i, schema: command.definitions.copilot },
];

export const COPILOT_PROMPTS: Component[] = COPILOT_DIALECTS.map(promptsIn);

/** In an Agent Plugin their folders are fixed. */
export const COPILOT_EXTENSION_PROMPTS: Component[] = COPILOT_DIALECTS.map((dialect) =>
  promptsIn({ ...dialect, folder: `${COPILOT_NAMESPACE}/${dialect.folder}`, field: undefined }),
);

/** Cursor says where they lie, and nothing of what a fault costs. */
export const CURSOR_PROMPTS: Component[] = [
  promptsIn({ ...AGENTS, files: /\.md$/, isDeep: false, schema: agent.definitions.cursor }),
  promptsIn({
    ...COMMANDS,
    files: /\.(md|txt)$/,
    isDeep: false,
    schema: command.definitions.cursor,
  }),
];

/** From Gemini CLI's source. Its commands are TOML, which is listed and not checked. */
export const GEMINI_PROMPTS: Component[] = [
  promptsIn({
    ...AGENTS,
    field: undefined,
    files: /^(?!_|README\.md$).*\.md$/,
    isDeep: false,
    schema: agent.definitions.gemini,
    onFault: 'skips',
    isUnseen: true,
  }),
  promptsIn({ ...COMMANDS, field: undefined, files: /\.toml$/, isDeep: true }),
];
