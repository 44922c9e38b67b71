// `npm run verify:clients` compares the profiles of Codex and Copilot CLI with what those clients list.
import { facts, type Profile } from './profile';

const codex: Profile = {
  id: 'codex',
  name: 'Codex',
  version: '0.177.3',
  date: '2026-12-25',
  basis: 'ran',
  facts: {
    ...facts('manifest', 'ran', 'lost', ['plugin-name-invalid', 'field-type', 'field-unknown', 'field-missing', 'schema-missing', 'schema-unsupported', 'json-syntax', 'json-byte-order-mark', 'json-repeated-key/top'], 'fails to install the plugin'),
    ...facts('manifest', 'ran', 'loads', ['field-type/namespace']),
    ...facts('mcp', 'ran', 'lost', ['schema-missing', 'schema-unsupported', 'schema-mismatch', 'field-unknown', 'json-syntax', 'json-byte-order-mark'], 'loads no server'),
    ...facts('server', 'ran', 'lost', [
      'server-type', 'field-unknown', 'field-type', 'field-missing', 'command-line/path', 'command-path', 'cwd-invalid', 'env-reserved', 'url-invalid', 'header-invalid', 'client-sse',
    ], 'skips this server'),
    ...facts('server', 'ran', 'loads', ['command-line']),
    ...facts('server', 'ran', 'harmed', ['client-authorization-header'], 'drops it'),
    ...facts('skill', 'ran', 'lost', [
      'skill-too-deep', 'skill-without-folder', 'file-name-case', 'frontmatter-missing', 'frontmatter-syntax/other', 'frontmatter-repeated-key/read', 'skill-name-invalid/long',
      'skill-field-missing/description', 'skill-field-missing/empty-description', 'skill-field-missing/collection', 'skill-field-type/metadata', 'skill-byte-order-mark', 'client-linked-skill',
    ], 'skips this skill'),
    ...facts('skill', 'ran', 'loads', [
      'skill-name-mismatch', 'skill-name-invalid/spelling', 'frontmatter-syntax/colon', 'frontmatter-syntax/brackets', 'frontmatter-repeated-key/other', 'skill-field-missing/name', 'skill-field-too-long',
    ]),
    ...facts('skill', 'source', 'harmed', ['client-long-skill'], 'cuts it off here'),
    ...facts('package', 'ran', 'harmed', ['client-native-hooks'], 'ignores them'),
  },
};

const copilot: Profile = {
  id: 'copilot-cli',
  name: 'Copilot CLI',
  version: '1.0.102',
  date: '2026-12-25',
  basis: 'ran',
  facts: {
    ...facts('manifest', 'ran', 'lost', ['plugin-name-invalid', 'field-type', 'field-unknown'], 'reports a successful install and loads nothing'),
    ...facts('manifest', 'ran', 'lost', ['json-syntax', 'json-byte-order-mark'], 'fails to install the plugin'),
    ...facts('manifest', 'ran', 'lost', ['field-missing', 'schema-unsupported/version'], 'loads nothing'),
    ...facts('manifest', 'ran', 'no-servers', ['schema-missing', 'schema-unsupported/draft'], 'loads only the skills'),
    ...facts('manifest', 'ran', 'loads', ['schema-unsupported/both-draft']),
    ...facts('mcp', 'ran', 'lost', ['schema-missing', 'schema-unsupported', 'schema-mismatch', 'field-unknown', 'json-syntax', 'json-byte-order-mark'], 'loads no server'),
    ...facts('mcp', 'ran', 'loads', ['schema-mismatch/both-draft']),
    ...facts('server', 'ran', 'lost', ['server-type', 'field-unknown', 'field-type', 'field-missing', 'url-invalid/not-absolute'], 'skips this server'),
    ...facts('server', 'ran', 'loads', ['command-line', 'command-path/form', 'command-path/outside', 'cwd-invalid', 'env-reserved', 'url-invalid', 'header-invalid']),
    ...facts('skill', 'ran', 'lost', [
      'file-name-case', 'frontmatter-missing', 'frontmatter-syntax', 'frontmatter-repeated-key', 'skill-field-missing/collection', 'skill-field-too-long/description',
      'skill-name-invalid/long', 'skill-name-non-ascii', 'argument-hint-list', 'client-description-units',
    ], 'skips this skill'),
    ...facts('skill', 'ran', 'loads', [
      'skill-too-deep', 'skill-without-folder', 'skill-name-mismatch', 'skill-name-invalid/spelling', 'skill-field-too-long/compatibility',
      'skill-field-missing/name', 'skill-field-missing/description', 'skill-field-missing/empty-description',
    ]),
  },
};

const vscode: Profile = {
  id: 'vscode',
  name: 'VS Code',
  version: 'main branch',
  date: '2026-12-25',
  basis: 'source',
  facts: {
    ...facts('manifest', 'source', 'loads', ['plugin-name-invalid', 'json-syntax/comment', 'field-unknown', 'schema-unsupported/draft', 'schema-unsupported/both-draft', 'schema-unsupported/version']),
    ...facts('mcp', 'source', 'loads', ['schema-missing', 'schema-unsupported', 'schema-mismatch', 'json-syntax/comment', 'field-unknown']),
    ...facts('server', 'source', 'loads', ['server-type/missing', 'server-type/http', 'field-unknown']),
    ...facts('server', 'source', 'harmed', ['client-data-placeholder'], 'leaves it as written when it parses the file'),
    ...facts('skill', 'source', 'lost', ['skill-too-deep', 'skill-without-folder', 'file-outside-plugin'], 'skips this skill'),
    ...facts('skill', 'source', 'loads', ['frontmatter-missing', 'frontmatter-syntax', 'frontmatter-repeated-key', 'skill-field-missing', 'skill-name-invalid', 'skill-name-mismatch', 'skill-field-too-long/compatibility']),
    ...facts('skill', 'source', 'harmed', ['skill-field-too-long/description'], 'shortens it'),
  },
};

const claude: Profile = {
  id: 'claude-code',
  name: 'Claude Code',
  version: '2.1.358',
  date: '2026-12-25',
  basis: 'ran',
  native: true,
  facts: {
    ...facts('server', 'ran', 'lost', ['client-native-server'], 'reads only its own files and lacks this server'),
    ...facts('skill', 'ran', 'lost', ['skill-too-deep'], 'skips this skill'),
    ...facts('skill', 'ran', 'loads', ['skill-name-mismatch', 'frontmatter-syntax', 'skill-field-too-long/description', 'skill-field-missing/description']),
  },
};

export const PROFILES = [codex, copilot, vscode, claude];

export const profileNamed = (id: string): Profile | undefined => PROFILES.find((profile) => profile.id === id);
