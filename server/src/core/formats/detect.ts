import { parseTree } from 'jsonc-parser';

/** Where each client keeps its own manifest, in the order in which they win a disagreement. */
export const NATIVE_MANIFESTS = [
  { client: 'claude-code', file: '.claude-plugin/plugin.json' },
  { client: 'codex', file: '.codex-plugin/plugin.json' },
  { client: 'cursor', file: '.cursor-plugin/plugin.json' },
  { client: 'copilot', file: '.plugin/plugin.json' },
  { client: 'copilot', file: '.github/plugin/plugin.json' },
  { client: 'gemini', file: 'gemini-extension.json' },
] as const;

export const COMPONENT_FIELDS = ['skills', 'agents', 'commands', 'hooks', 'mcpServers'];

const PORTABLE_FIELDS = [
  '$schema',
  'name',
  'version',
  'description',
  'author',
  'homepage',
  'repository',
  'license',
  'keywords',
  'extensions',
];
const OUR_ADDRESS = 'https://agent-plugins.org/schemas/';

/** `tentative` is a plugin only while its manifest is open in the editor or named on the command line. */
export type Detection = 'plugin' | 'tentative' | 'native' | 'foreign';

export interface Candidate {
  /** The absolute path of the folder that holds a `plugin.json`. */
  folder: string;
  /** The folder was opened or named, not found by a search. */
  named: boolean;
  /** The manifest's text; empty when it cannot be read. */
  text: string;
  has(path: string): boolean;
}

function isOursMistyped(address: string): boolean {
  return (
    OUR_ADDRESS.startsWith(address.replace(/^http:/, 'https:')) ||
    /^(\w+:\/*)?(www\.)?age?n?ts?[-_.]?plu?g?i?n?s?\.|^(\.*\/)*(schemas\/[\d.]+\/)plugin\.schema\.json$/i.test(
      address,
    )
  );
}

function topLevel(text: string): Map<string, unknown> {
  try {
    const root = parseTree(text);
    const members = root?.type === 'object' ? (root.children ?? []) : [];
    return new Map(
      members.map(({ children = [] }) => [String(children[0]?.value), children[1]?.value]),
    );
  } catch {
    // Nested deeply enough to overflow the stack. The check of the file names that limit.
    return new Map();
  }
}

/** Other products also have a `plugin.json`. The first test that fits decides. */
export function detect({ folder, named, text, has }: Candidate): Detection {
  if (!named && /(^|[\\/])(\.[^\\/]+|\.github[\\/]plugin)$/.test(folder)) return 'foreign';
  if (/\$schema["']?\s*:?\s*["']?[^"'\s]{0,20}agent-plugins\.org/.test(text)) return 'plugin';
  const fields = topLevel(text);
  const schema = fields.get('$schema');
  if (typeof schema === 'string' && !isOursMistyped(schema.trim())) return 'foreign';
  if (
    COMPONENT_FIELDS.some((field) => fields.has(field)) ||
    NATIVE_MANIFESTS.some(({ file }) => has(file))
  )
    return 'native';
  if (has('skills') || has('mcp.json')) return 'plugin';
  const halfTyped = (field: string): boolean =>
    PORTABLE_FIELDS.some((known) => known.startsWith(field));
  return [...fields.keys()].every(halfTyped) ? 'tentative' : 'foreign';
}
