// How each client reads hooks. Claude Code, Codex and Copilot CLI were run to find out.
import claudeCode from '../../../../../schemas/native/claude-code-hooks.schema.json';
import codex from '../../../../../schemas/native/codex-hooks.schema.json';
import copilot from '../../../../../schemas/native/copilot-hooks.schema.json';
import cursor from '../../../../../schemas/native/cursor-hooks.schema.json';
import gemini from '../../../../../schemas/native/gemini-hooks.schema.json';
import type { HooksDialect } from '../../components/hooks/dialect';
import { CODEX_NAMESPACE, COPILOT_NAMESPACE } from '../agent-plugins/namespaces';

const USUAL_FILE = 'hooks/hooks.json';
const ROOT_FILE = 'hooks.json';

export const CLAUDE_CODE_HOOKS: HooksDialect = {
  files: [USUAL_FILE],
  strays: [ROOT_FILE],
  declared: 'add',
  inline: 'bare',
  takesLists: true,
  readsListings: true,
  schema: claudeCode,
  basis: 'ran',
  needsGroups: true,
  types: {
    command: [['command']],
    prompt: [['prompt']],
    agent: [['prompt']],
    http: [['url']],
    mcp_tool: [['server'], ['tool']],
  },
  commandFields: ['command'],
  costs: { list: 'hook', entry: 'hook' },
  guards: ['PreToolUse', 'PermissionRequest'],
  timeouts: 'positive',
  matchers: 'javascript',
  rootVariables: ['CLAUDE_PLUGIN_ROOT'],
  expansion: 'shell',
  startsIn: 'project',
};

export const CODEX_HOOKS: HooksDialect = {
  files: [USUAL_FILE],
  strays: [ROOT_FILE],
  declared: 'replace',
  inline: 'wrapped',
  takesLists: true,
  needsDot: true,
  schema: codex,
  basis: 'ran',
  needsGroups: true,
  types: { command: [['command']], mcp_tool: [] },
  skippedTypes: ['prompt', 'agent'],
  commandFields: ['command'],
  costs: { list: 'hooks', entry: 'hooks' },
  takesNull: true,
  timeouts: 'whole',
  matchers: 'rust',
  windowsField: 'commandWindows',
  rootVariables: ['PLUGIN_ROOT', 'CLAUDE_PLUGIN_ROOT'],
  expansion: 'both',
  startsIn: 'project',
};

export const CODEX_EXTENSION_HOOKS: HooksDialect = {
  ...CODEX_HOOKS,
  files: [],
  strays: [],
  namespace: CODEX_NAMESPACE,
};

export const COPILOT_HOOKS: HooksDialect = {
  files: [ROOT_FILE, USUAL_FILE],
  declared: 'replace',
  inline: 'bare',
  fallsBack: true,
  schema: copilot,
  basis: 'ran',
  needsGroups: false,
  types: { command: [['command', 'bash', 'powershell', 'exec']], prompt: [], http: [] },
  commandFields: ['command', 'bash', 'powershell'],
  windowsField: 'powershell',
  costs: { list: 'hook', entry: 'hooks' },
  timeouts: 'positive',
  rootVariables: ['PLUGIN_ROOT', 'COPILOT_PLUGIN_ROOT', 'CLAUDE_PLUGIN_ROOT'],
  expansion: 'both',
  startsIn: 'plugin',
};

export const COPILOT_EXTENSION_HOOKS: HooksDialect = {
  ...COPILOT_HOOKS,
  files: [`${COPILOT_NAMESPACE}/${USUAL_FILE}`],
  strays: [`${COPILOT_NAMESPACE}/${ROOT_FILE}`],
  declared: undefined,
};

/** From the plugins in cursor/plugins. */
export const CURSOR_HOOKS: HooksDialect = {
  files: [USUAL_FILE],
  declared: 'replace',
  inline: 'unknown',
  needsManifest: true,
  schema: cursor,
  basis: 'examples',
  needsGroups: false,
  types: {},
  commandFields: ['command'],
  costs: { list: 'hook', entry: 'hook' },
  rootVariables: ['CURSOR_PLUGIN_ROOT'],
  expansion: 'both',
  startsIn: 'plugin',
};

/** From Gemini CLI's extension manager, hook registry and hook runner. */
export const GEMINI_HOOKS: HooksDialect = {
  files: [USUAL_FILE],
  strays: [ROOT_FILE],
  needsManifest: true,
  schema: gemini,
  basis: 'source',
  settings: ['enabled', 'disabled', 'notifications'],
  needsGroups: true,
  types: { command: [['command']] },
  commandFields: ['command'],
  costs: { list: 'hook', entry: 'hook' },
  takesNull: true,
  rootVariables: ['extensionPath'],
  expansion: 'client',
  startsIn: 'project',
};
