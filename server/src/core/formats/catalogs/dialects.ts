// What each client was seen to do with a catalog.
import claudeSchema from '../../../../../schemas/native/claude-code-catalog.schema.json';
import codexSchema from '../../../../../schemas/native/codex-catalog.schema.json';
import copilotSchema from '../../../../../schemas/native/copilot-catalog.schema.json';
import type { CatalogDialect, NameGrammar } from '../../components/catalog/dialect';
import {
  entryNameInvalid,
  entryPathForm,
  entryRepeatRefused,
} from '../../components/catalog/rules/entries';
import { sourceShape } from '../../components/catalog/rules/sources';
import { catalogValueInvalid } from '../../components/catalog/rules/values';
import { CLAUDE_SOURCES, CODEX_SOURCES } from '../../components/catalog/sources';
import { fieldMissing, fieldType } from '../../components/common/rules/fields';
import { claudeCodeFormat } from '../claude-code';
import { codexFormat } from '../codex';
import { copilotFormat } from '../copilot';
import { CLAUDE_CODE_HOOKS } from '../native/hook-dialects';
import { versionsOf } from '../versions/versions';
import { listedManifest } from './listed-manifest';

const exactly = (...names: string[]): RegExp => new RegExp(`^(?:${names.join('|')})$`, 'i');

const CLAUDE_NAME: NameGrammar = {
  pattern: /^[a-z0-9][\w.-]*$/i,
  words: 'a-z, digits, dots, hyphens and underscores, and start with a letter or digit',
};

export const claudeCatalog: CatalogDialect = {
  ...CLAUDE_SOURCES,
  schema: claudeSchema,
  hooks: CLAUDE_CODE_HOOKS,
  allowsByteOrderMark: true,
  fatal: [],
  catalogName: CLAUDE_NAME,
  entryName: CLAUDE_NAME,
  reserved: {
    vendor: 'Anthropic',
    organisation: 'anthropics',
    names: [
      exactly(
        'agent-skills',
        'anthropic-agent-skills',
        'builtin',
        'claude-code-marketplace',
        'claude-code-plugins',
        'claude-community',
        'claude-for-financial-services',
        'claude-for-legal',
        'claude-tag-plugins',
        'financial-services-plugins',
        'first-party-plugins',
        'healthcare',
        'inline',
        'knowledge-work-plugins',
        'life-sciences',
        'skills-dir',
      ),
      /^(anthropic|claude)[._-]*(marketplace|plugins|official)/i,
      /official[._-]*(anthropic|claude)/i,
      /(anthropic|claude)[._-]*official/i,
    ],
  },
  needsPlainPaths: true,
  refusedKinds: ['local', 'directory', 'git'],
  pathFields: ['skills', 'commands', 'agents', 'mcpServers'],
  exclusiveFields: ['skills', 'commands', 'agents', 'hooks'],
  manifestOf: (folder, root) => listedManifest(claudeCodeFormat, folder, root),
  versionsOf,
};

export const codexCatalog: CatalogDialect = {
  ...CODEX_SOURCES,
  schema: codexSchema,
  allowsNull: true,
  fatal: [fieldMissing, fieldType, catalogValueInvalid],
  catalogName: { pattern: /^[\w-]+$/, words: 'a-z, digits, hyphens and underscores' },
  entryName: { pattern: /^[\w.-]+$/, words: 'a-z, digits, dots, hyphens and underscores' },
  reserved: {
    vendor: 'OpenAI',
    organisation: 'openai',
    names: [
      exactly(
        'openai-api-curated',
        'openai-bundled',
        'openai-bundled-alpha',
        'openai-curated',
        'openai-curated-remote',
        'openai-primary-runtime',
      ),
    ],
  },
  needsPlainPaths: true,
  refusedKinds: ['github', 'git'],
  needsSameName: true,
  needsManifestWith: ['name', 'source', 'policy'],
  pathFields: [],
  exclusiveFields: [],
  manifestOf: (folder, root) => listedManifest(codexFormat, folder, root),
  versionsOf,
};

const COPILOT_NAME: NameGrammar = {
  pattern: /^[a-z0-9.-]+$/i,
  words: 'a-z, digits, dots and hyphens',
};

export const copilotCatalog: CatalogDialect = {
  file: '.github/plugin/marketplace.json',
  schema: copilotSchema,
  pluginRoot: 'always',
  fatal: [
    fieldMissing,
    fieldType,
    catalogValueInvalid,
    entryNameInvalid,
    entryPathForm,
    entryRepeatRefused,
    sourceShape,
  ],
  catalogName: COPILOT_NAME,
  entryName: COPILOT_NAME,
  reserved: {
    vendor: 'GitHub',
    organisation: 'github',
    names: [exactly('awesome-copilot', 'copilot-plugins')],
  },
  needsPlainPaths: false,
  refusedKinds: ['local', 'git', 'npm'],
  installsBroken: true,
  pathFields: [],
  exclusiveFields: [],
  manifestOf: (folder, root) => listedManifest(copilotFormat, folder, root),
  versionsOf,
};
