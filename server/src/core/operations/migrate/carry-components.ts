// Agents, commands, hooks and the like: none is portable, and Copilot needs them in a new place.
import { jsonFile } from '../../edits/json-edits';
import type { Folder } from '../../files/folder';
import { COPILOT_NAMESPACE } from '../../formats/agent-plugins/namespaces';
import { pathsIn } from '../../formats/native/read-native';
import { findCredentials } from '../../secrets/credentials';
import { field, type JsonNode, valueOf } from '../../syntax/json';
import { nameOf } from '../../text/paths';
import { count, listed } from '../../text/words';
import type { Migration } from './migration';

interface CopilotComponent {
  /** Its field in the manifest. */
  name: string;
  /** Where it is found when the manifest does not say. */
  defaults: string[];
  /** Its place below the namespace. */
  to: string;
}

const COPILOT_COMPONENTS: CopilotComponent[] = [
  { name: 'agents', defaults: ['agents'], to: 'agents' },
  { name: 'commands', defaults: ['commands'], to: 'commands' },
  { name: 'rules', defaults: ['rules'], to: 'rules' },
  { name: 'hooks', defaults: ['hooks.json', 'hooks/hooks.json'], to: 'hooks/hooks.json' },
  { name: 'lspServers', defaults: ['lsp.json', '.github/lsp.json'], to: 'lsp.json' },
];

const NATIVE_ONLY = [
  'agents',
  'commands',
  'hooks',
  'rules',
  'output-styles',
  '.lsp.json',
  '.app.json',
];

/** A file, and where its copy goes below the namespace. */
interface Placement {
  file: string;
  target: string;
}

interface Copy {
  target: string;
  text: string;
  executable?: boolean;
}

const isOneFile = ({ to }: CopilotComponent): boolean => to.endsWith('.json');

/** The places for the file at `path`, or for every file below it. */
function placementsOf(folder: Folder, path: string, component: CopilotComponent): Placement[] {
  const [targetFolder] = component.to.split('/');
  if (folder.locate(path).kind === 'folder') {
    return folder.walk(path).map(([file]) => {
      const below = file.slice(path.length + 1);
      return { file, target: `${targetFolder}/${below}` };
    });
  }
  if (isOneFile(component)) return [{ file: path, target: component.to }];
  return [{ file: path, target: `${targetFolder}/${nameOf(path)}` }];
}

/** A component that is written out in the manifest, as a file of its own. */
function inlineCopy(declared: JsonNode, { name, to }: CopilotComponent): Copy {
  const value = valueOf(declared);
  const content = field(declared, name) ? value : { [name]: value };
  return { target: to, text: jsonFile(content) };
}

/** The files of one component. Copies, since other clients read the originals. */
function copiesOf(
  { folder, report }: Migration,
  manifest: JsonNode,
  component: CopilotComponent,
): Copy[] {
  const declared = field(manifest, component.name);
  if (declared?.type === 'object' && isOneFile(component)) return [inlineCopy(declared, component)];

  const exists = (path: string): boolean => folder.locate(path).kind !== 'missing';
  const paths = declared ? pathsIn(declared) : component.defaults.filter(exists);
  const placements = paths.flatMap((path) => placementsOf(folder, path, component));
  const copies: Copy[] = [];
  for (const { file, target } of placements) {
    const source = folder.peek(file);
    if (source) {
      copies.push({ target, text: source.text, executable: folder.executable(file) });
    } else {
      report.left.push(
        `${file} is not readable text inside the plugin, so it is not copied for Copilot.`,
      );
    }
  }
  return copies;
}

function copyForCopilot(
  migration: Migration,
  manifest: JsonNode,
  component: CopilotComponent,
): void {
  const { draft, folder, report } = migration;
  let copied = 0;
  for (const { target, text, executable } of copiesOf(migration, manifest, component)) {
    const file = `${COPILOT_NAMESPACE}/${target}`;
    if (findCredentials(text).length > 0) {
      report.left.push(`${file} would hold what looks like a credential, so it is not written.`);
    } else if (folder.isFree(file)) {
      draft.apply([{ kind: 'create', file, text, executable }]);
      copied++;
    } else if (folder.peek(file)?.text !== text) {
      report.left.push(`${file} exists with other content, and is left alone.`);
    }
  }
  if (copied === 0) return;
  const files = count(copied, 'file');
  report.done.push(`Copied Copilot's ${component.name} (${files}) into ${COPILOT_NAMESPACE}/.`);
}

/** What the plugin has that only native clients read, with a slash after each folder. */
function nativeOnlyIn(folder: Folder): string[] {
  const present = NATIVE_ONLY.filter((name) => folder.locate(name).kind !== 'missing');
  return present.map((name) => (name.includes('.') ? name : `${name}/`));
}

export function carryComponents(migration: Migration): void {
  const { folder, report } = migration;
  const copilot = migration.natives().find(({ client }) => client === 'copilot')?.object;
  if (copilot) {
    for (const component of COPILOT_COMPONENTS) copyForCopilot(migration, copilot, component);
  }

  const nativeOnly = nativeOnlyIn(folder);
  if (nativeOnly.length > 0) {
    report.left.push(
      `${listed(nativeOnly)}: only skills and MCP servers are portable. Native clients go on reading these.`,
    );
  }

  if (!copilot && nativeOnly.length === 0) return;
  const remedy = copilot
    ? 'Keep the copies there in step with the originals.'
    : 'If people install this plugin in Copilot, copy them there.';
  report.clients.push(
    `Copilot CLI now reads plugin.json and mcp.json, and finds agents, commands, rules and hooks only below ${COPILOT_NAMESPACE}/. ${remedy}`,
  );
}
