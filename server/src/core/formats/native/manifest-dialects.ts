// How each client judges a manifest. scripts/verify-clients/repositories/manifests.mjs asks them again.
import claudeCodeSchema from '../../../../../schemas/native/claude-code-manifest.schema.json';
import codexSchema from '../../../../../schemas/native/codex-manifest.schema.json';
import copilotSchema from '../../../../../schemas/native/copilot-manifest.schema.json';
import cursorSchema from '../../../../../schemas/native/cursor-manifest.schema.json';
import geminiSchema from '../../../../../schemas/native/gemini-manifest.schema.json';
import type { NativeDialect, PathField } from '../../components/manifest/native-dialect';
import type { JsonNode } from '../../syntax/json';

const CLAUDE_CODE_PATHS: PathField[] = [
  { name: 'skills', kind: 'folder' },
  { name: 'commands' },
  { name: 'agents', kind: 'file', endings: ['.md'] },
  { name: 'hooks', kind: 'file', endings: ['.json'] },
  { name: 'mcpServers', kind: 'file', endings: ['.json', '.mcpb', '.dxt'], mayBe: 'url' },
  { name: 'lspServers', kind: 'file' },
  { name: 'outputStyles' },
];

const CLAUDE_CODE_VITAL = [
  'name',
  'version',
  'userConfig',
  'dependencies',
  'settings',
  ...CLAUDE_CODE_PATHS.map(({ name }) => name),
];

export const CLAUDE_CODE_MANIFEST: NativeDialect = {
  schema: claudeCodeSchema,
  wasRun: true,
  otherCost: 'Claude Code loads the plugin without it',
  isVital: (field) => CLAUDE_CODE_VITAL.includes(field),
  needsManifest: () => false,
  demands: {
    name: {
      pattern: /^[^\s@:/\\\p{Cc}]+$/u,
      allows: 'no space, slash, colon or @, and may not be empty',
    },
  },
  paths: CLAUDE_CODE_PATHS,
  barePaths: 'rejects',
  skipsByteOrderMark: true,
};

const CODEX_VITAL = /^(name|version|description|keywords|apps|interface(\.(?!defaultPrompt).*)?)$/;
const CODEX_NEVER_NULL = /^(name|keywords|interface\.(capabilities|screenshots))$/;

function isVitalInCodex(field: string, node?: JsonNode): boolean {
  if (!node) return false;
  return (node.type === 'null' ? CODEX_NEVER_NULL : CODEX_VITAL).test(field);
}

/** With any field beyond these, Codex makes a manifest of the entry. */
const CODEX_ENTRY_FIELDS = ['name', 'source', 'policy'];

const CODEX_OWN_PATHS: PathField[] = [
  { name: 'apps', kind: 'file', isDecoration: true },
  ...['composerIcon', 'logo', 'logoDark', 'screenshots'].map((name): PathField => ({
    name: `interface.${name}`,
    kind: 'file',
    isDecoration: true,
  })),
];

export const CODEX_MANIFEST: NativeDialect = {
  schema: codexSchema,
  wasRun: true,
  otherCost: 'Codex loads the plugin without it',
  isVital: isVitalInCodex,
  needsManifest: (entry = {}) =>
    Object.keys(entry).every((name) => CODEX_ENTRY_FIELDS.includes(name)),
  demands: {
    name: {
      pattern: /^[\w.-]*$/,
      allows: 'only a to z in either case, digits, periods, hyphens and underscores',
    },
    version: {
      pattern: /^\s*[\w.+-]*\s*$/,
      allows: 'only letters, digits, periods, hyphens, underscores and +',
    },
  },
  paths: [
    { name: 'skills', kind: 'folder' },
    { name: 'commands' },
    { name: 'hooks', kind: 'file' },
    { name: 'mcpServers', kind: 'file' },
    ...CODEX_OWN_PATHS,
  ],
  barePaths: 'ignores',
  refusesLinks: true,
  refusesRepeats: true,
};

const { apps, interface: presentation } = codexSchema.properties;

/** Under `extensions["com.openai"]`. The hooks there are checked with the other hooks. */
export const CODEX_EXTENSION: NativeDialect = {
  ...CODEX_MANIFEST,
  schema: { type: 'object', properties: { apps, interface: presentation, hooks: {} } },
  paths: CODEX_OWN_PATHS,
};

export const COPILOT_MANIFEST: NativeDialect = {
  schema: copilotSchema,
  wasRun: true,
  otherCost: 'Copilot CLI cannot use it',
  isVital: () => false,
  needsManifest: (entry) => entry === undefined,
  demands: {},
  paths: [
    { name: 'skills', kind: 'folder' },
    { name: 'agents' },
    { name: 'commands' },
    { name: 'hooks' },
    { name: 'mcpServers', kind: 'file' },
    { name: 'lspServers', kind: 'file' },
  ],
  barePaths: 'reads',
  survivesSyntax: true,
};

const UNFIT_FOR_CURSOR = "it does not fit Cursor's published schema";

export const CURSOR_MANIFEST: NativeDialect = {
  schema: cursorSchema,
  wasRun: false,
  vitalCost: UNFIT_FOR_CURSOR,
  otherCost: UNFIT_FOR_CURSOR,
  isVital: (field) => field === 'name',
  needsManifest: () => false,
  demands: {
    name: {
      pattern: /^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/,
      allows: 'only lower-case letters and digits, with hyphens or periods between them',
    },
  },
  paths: [
    ...['skills', 'agents', 'commands', 'rules'].map((name): PathField => ({
      name,
      mayBe: 'pattern',
    })),
    { name: 'hooks', kind: 'file' },
    { name: 'mcpServers', kind: 'file' },
    { name: 'logo', kind: 'file', mayBe: 'url', isDecoration: true },
  ],
  barePaths: 'reads',
};

/** From packages/cli/src/config/extension-manager.ts in its source. */
export const GEMINI_MANIFEST: NativeDialect = {
  schema: geminiSchema,
  wasRun: false,
  vitalCost: 'this is not a valid extension',
  otherCost: 'Gemini CLI may misread it',
  isVital: (_, node) => node === undefined,
  needsManifest: () => true,
  demands: {
    name: { pattern: /^[a-zA-Z0-9-]+$/, allows: 'only a to z in either case, digits and hyphens' },
  },
  paths: [{ name: 'contextFileName', kind: 'file' }],
  barePaths: 'reads',
};
