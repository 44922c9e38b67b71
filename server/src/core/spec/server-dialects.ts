// How each client reads and starts the servers of its own format.
import type { NativeClient, Transport } from './server-entry';

export interface ServerDialect {
  client: NativeClient;
  name: string;
  /** The client was run to see this. Otherwise nothing is an error. */
  wasRun: boolean;
  /** Only the author's own entries tell how this client spells a server. */
  isUnknown?: boolean;

  /** The files that it reads without being told. The first that exists counts. */
  files: string[];
  /** Which counts when there is such a file and the manifest declares servers too. */
  prefers: 'both' | 'declared' | 'file';
  /** The manifest may give a list of files and objects. */
  takesList?: boolean;
  /** Servers in the manifest may have a second `mcpServers` around them. */
  unwrapsInline?: boolean;
  /** What one invalid entry costs, in a file and in the manifest. */
  faultCosts: { file: 'server' | 'mcp'; inline: 'server' | 'mcp' | 'manifest' };

  /** Each `type` that it knows, the usual spelling first. Without any, it ignores the field. */
  types?: Record<string, Transport>;
  needsTypeForUrl?: boolean;
  refusesBadUrl?: boolean;
  takesNull?: boolean;
  stdioFields: string[];
  remoteFields: string[];
  headersField: string;

  /** The variables that it fills in itself. The first of a kind is the one to write. */
  variables: Record<string, 'root' | 'data' | 'project' | 'separator'>;
  /** How the user's own variables are written: `${NAME}`, or `$NAME` too. */
  userVariables?: 'braced' | 'any';
  /** Where a server starts without a `cwd`. Absent when that is not known. */
  startsIn?: 'root' | 'project';
  /** What a relative `cwd` counts from. */
  cwdFrom?: 'root' | 'project';
}

const PROGRAM = ['command', 'args', 'env'];
const HTTP = 'streamable-http';

export const SERVER_DIALECTS: Record<NativeClient, ServerDialect> = {
  'claude-code': {
    client: 'claude-code',
    name: 'Claude Code',
    wasRun: true,
    files: ['.mcp.json'],
    prefers: 'both',
    takesList: true,
    faultCosts: { file: 'server', inline: 'manifest' },
    types: { stdio: 'stdio', http: HTTP, sse: 'sse', [HTTP]: HTTP, ws: HTTP },
    needsTypeForUrl: true,
    stdioFields: PROGRAM,
    remoteFields: ['url', 'headers', 'headersHelper', 'oauth'],
    headersField: 'headers',
    variables: {
      CLAUDE_PLUGIN_ROOT: 'root',
      CLAUDE_PLUGIN_DATA: 'data',
      CLAUDE_PROJECT_DIR: 'project',
    },
    userVariables: 'braced',
    startsIn: 'project',
  },
  codex: {
    client: 'codex',
    name: 'Codex',
    wasRun: true,
    files: ['.mcp.json'],
    prefers: 'declared',
    unwrapsInline: true,
    faultCosts: { file: 'server', inline: 'server' },
    takesNull: true,
    stdioFields: [
      ...PROGRAM,
      'cwd',
      'env_vars',
      'enabled',
      'startup_timeout_sec',
      'tool_timeout_sec',
    ],
    remoteFields: [
      'url',
      'http_headers',
      'env_http_headers',
      'bearer_token_env_var',
      'enabled',
      'startup_timeout_sec',
      'tool_timeout_sec',
    ],
    headersField: 'http_headers',
    variables: {},
    startsIn: 'project',
    cwdFrom: 'root',
  },
  copilot: {
    client: 'copilot',
    name: 'Copilot CLI',
    wasRun: true,
    files: ['.mcp.json', '.github/mcp.json'],
    prefers: 'file',
    faultCosts: { file: 'mcp', inline: 'mcp' },
    types: { stdio: 'stdio', http: HTTP, sse: 'sse', local: 'stdio', [HTTP]: HTTP },
    refusesBadUrl: true,
    stdioFields: [...PROGRAM, 'cwd', 'tools', 'timeout', 'disabled'],
    remoteFields: ['url', 'headers', 'tools', 'timeout', 'disabled'],
    headersField: 'headers',
    variables: { PLUGIN_ROOT: 'root', COPILOT_PLUGIN_ROOT: 'root', CLAUDE_PLUGIN_ROOT: 'root' },
    userVariables: 'any',
    startsIn: 'root',
    cwdFrom: 'project',
  },
  cursor: {
    client: 'cursor',
    name: 'Cursor',
    wasRun: false,
    files: ['mcp.json'],
    prefers: 'declared',
    takesList: true,
    faultCosts: { file: 'server', inline: 'server' },
    stdioFields: [...PROGRAM, 'cwd'],
    remoteFields: ['url', 'headers'],
    headersField: 'headers',
    variables: { CURSOR_PLUGIN_ROOT: 'root' },
    userVariables: 'braced',
  },
  gemini: {
    client: 'gemini',
    name: 'Gemini CLI',
    wasRun: false,
    files: [],
    prefers: 'declared',
    faultCosts: { file: 'server', inline: 'server' },
    stdioFields: [...PROGRAM, 'cwd', 'timeout'],
    remoteFields: ['url', 'httpUrl', 'headers', 'oauth', 'timeout'],
    headersField: 'headers',
    variables: {
      extensionPath: 'root',
      workspacePath: 'project',
      '/': 'separator',
      pathSeparator: 'separator',
    },
    userVariables: 'any',
    startsIn: 'project',
    cwdFrom: 'project',
  },
};

/** How a client's files name one of its folders, if they can. */
export function variableFor(
  { variables }: ServerDialect,
  meaning: 'root' | 'data',
): string | undefined {
  const name = Object.keys(variables).find((each) => variables[each] === meaning);
  return name && `\${${name}}`;
}
