// Agents, commands, hooks and the like: none is portable, and Copilot needs them in a new place.
import { jsonFile } from '../../edits/json-edits';
import { COPILOT_NAMESPACE } from '../../formats/agent-plugins/namespaces';
import { pathsIn } from '../../formats/native/read-native';
import { findCredentials } from '../../secrets/credentials';
import { field, type JsonNode, valueOf } from '../../syntax/json';
import { nameOf } from '../../text/paths';
import { count, listed } from '../../text/words';
import type { Migration } from './migration';

/** Each of Copilot's components: its manifest field, where it is found by default, and its place below the namespace. */
const COPILOT_COMPONENTS = [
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

/** The files of one component, as pairs of a new path and its text. Copies, since other clients read the originals. */
function copiesOf(
  { folder, report }: Migration,
  manifest: JsonNode,
  { name, defaults, to }: (typeof COPILOT_COMPONENTS)[number],
): [file: string, text: string, executable?: boolean][] {
  const declared = field(manifest, name);
  if (declared?.type === 'object' && to.endsWith('.json'))
    return [
      [to, jsonFile(field(declared, name) ? valueOf(declared) : { [name]: valueOf(declared) })],
    ];
  return (declared ? pathsIn(declared) : defaults).flatMap((path) => {
    const { kind } = folder.locate(path);
    const files =
      kind === 'folder'
        ? folder.walk(path).map(([file]) => file)
        : kind === 'missing' && !declared
          ? []
          : [path];
    return files.flatMap((file): ReturnType<typeof copiesOf> => {
      const source = folder.peek(file);
      if (!source)
        report.left.push(
          `${file} is not readable text inside the plugin, so it is not copied for Copilot.`,
        );
      const target =
        to.endsWith('.json') && kind !== 'folder'
          ? to
          : `${to.replace(/\/.*/, '')}/${kind === 'folder' ? file.slice(path.length + 1) : nameOf(file)}`;
      return source ? [[target, source.text, folder.executable(file)]] : [];
    });
  });
}

export function carryComponents(migration: Migration): void {
  const { draft, folder, report } = migration;
  const copilot = migration.natives().find(({ client }) => client === 'copilot')?.object;
  for (const component of copilot ? COPILOT_COMPONENTS : []) {
    let copied = 0;
    for (const [path, text, executable] of copilot ? copiesOf(migration, copilot, component) : []) {
      const file = `${COPILOT_NAMESPACE}/${path}`;
      if (findCredentials(text).length > 0)
        report.left.push(`${file} would hold what looks like a credential, so it is not written.`);
      else if (folder.isFree(file)) {
        draft.apply([{ kind: 'create', file, text, executable }]);
        copied++;
      } else if (folder.peek(file)?.text !== text)
        report.left.push(`${file} exists with other content, and is left alone.`);
    }
    if (copied > 0)
      report.done.push(
        `Copied Copilot's ${component.name} (${count(copied, 'file')}) into ${COPILOT_NAMESPACE}/.`,
      );
  }
  const present = NATIVE_ONLY.filter((name) => folder.locate(name).kind !== 'missing').map(
    (name) => (name.includes('.') ? name : `${name}/`),
  );
  if (present.length > 0)
    report.left.push(
      `${listed(present)}: only skills and MCP servers are portable. Native clients go on reading these.`,
    );
  if (copilot || present.length > 0) {
    const remedy = copilot
      ? 'Keep the copies there in step with the originals.'
      : 'If people install this plugin in Copilot, copy them there.';
    report.clients.push(
      `Copilot CLI now reads plugin.json and mcp.json, and finds agents, commands, rules and hooks only below ${COPILOT_NAMESPACE}/. ${remedy}`,
    );
  }
}
