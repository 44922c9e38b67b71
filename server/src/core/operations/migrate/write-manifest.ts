import { parseAuthor } from '../../components/common/conversions';
import { jsonFile } from '../../edits/json-edits';
import { CODEX_FIELDS, CODEX_NAMESPACE } from '../../formats/agent-plugins/namespaces';
import { specOf } from '../../formats/agent-plugins/spec-of';
import { COMPONENT_FIELDS } from '../../formats/native/native-format';
import { findCredentials, quote } from '../../secrets/credentials';
import { LATEST, schemaUrl } from '../../spec/agent-plugins';
import { field, membersOf, valueOf } from '../../syntax/json';
import { fieldsOf } from '../../syntax/schema';
import { isLegalName, nearestName } from '../../text/names';
import { isRecord } from '../../text/records';
import { listed } from '../../text/words';
import { CLIENT_NAMES, type Migration } from './migration';

const COPIED = fieldsOf(LATEST.plugin).filter(
  (name) => name !== '$schema' && name !== 'extensions',
);
const AUTHOR_FIELDS = fieldsOf(LATEST.plugin.properties?.author);

/** A native value in its portable form, or nothing when it has none. `drop` hears of each piece that is left out. */
function portableValue(name: string, value: unknown, drop: (what: string) => void): unknown {
  if (name === 'keywords') return Array.isArray(value) ? value.map(String) : undefined;
  if (name === 'author' && typeof value === 'string') return parseAuthor(value);
  if (!isRecord(value))
    return ['string', 'number'].includes(typeof value) && name !== 'author'
      ? String(value)
      : undefined;
  const kept =
    name === 'author' ? AUTHOR_FIELDS : name === 'repository' ? ['url', 'type'] : undefined;
  if (!kept) return undefined;
  const entries = Object.entries(value).filter(
    ([key, each]) => (kept.includes(key) && typeof each === 'string') || drop(`${name}.${key}`),
  );
  return name === 'author' ? Object.fromEntries(entries) : Object.fromEntries(entries).url;
}

const holdsCredential = (value: unknown): boolean =>
  findCredentials(JSON.stringify(value)).length > 0;

function codexData({ folder, natives, report }: Migration): Record<string, unknown> | undefined {
  const codex = natives().find(({ client }) => client === 'codex')?.object;
  if (!codex) return undefined;
  const data: Record<string, unknown> =
    folder.locate('hooks/hooks.json').kind === 'file' ? { hooks: './hooks/hooks.json' } : {};
  for (const { name, value } of membersOf(codex).filter((member) =>
    CODEX_FIELDS.includes(member.name),
  )) {
    if (holdsCredential(valueOf(value)))
      report.left.push(
        `"${name}" in ${codex.source.file} holds a credential, so it is not copied.`,
      );
    else data[name] = valueOf(value);
  }
  const names = Object.keys(data).map((name) => `"${name}"`);
  report.clients.push(
    `Codex now reads plugin.json and mcp.json${names.length > 0 ? `, with ${listed(names)} under "extensions", "${CODEX_NAMESPACE}"` : ''}. It skips sse servers, and gives the model only the first 8,000 bytes of a skill.`,
  );
  return names.length > 0 ? data : undefined;
}

export function writeManifest(migration: Migration): void {
  const { folder, folderName, report } = migration;
  if (!folder.isFree('plugin.json')) return;
  const natives = migration.natives();
  const fields: Record<string, unknown> = {};
  const winners = new Map<string, string>();
  for (const { client, object } of natives) {
    const { file } = object.source;
    const stays: string[] = [];
    for (const { name, value: node } of membersOf(object)) {
      const isHandled =
        name === '$schema' ||
        name === 'skills' ||
        name === 'mcpServers' ||
        (client === 'codex' && CODEX_FIELDS.includes(name)) ||
        (client === 'copilot' && COMPONENT_FIELDS.includes(name));
      const value = COPIED.includes(name)
        ? portableValue(name, valueOf(node), (what) => void stays.push(what))
        : undefined;
      if (value === undefined || holdsCredential(value)) stays.push(...(isHandled ? [] : [name]));
      else if (!winners.has(name)) {
        fields[name] = value;
        winners.set(name, CLIENT_NAMES[client]);
      } else if (JSON.stringify(value) !== JSON.stringify(fields[name])) {
        const values =
          name === 'name' || name === 'version'
            ? ` (${quote(String(fields[name]))}, not ${quote(String(value))})`
            : '';
        report.decided.push(
          `"${name}" differs in ${file}. ${winners.get(name)}'s is used${values}.`,
        );
      }
    }
    if (stays.length > 0)
      report.left.push(
        `${listed(stays.map(quote))} in ${file}: only ${CLIENT_NAMES[client]} reads ${stays.length > 1 ? 'these' : 'this'}.`,
      );
  }
  const written = String(fields.name ?? folderName);
  const name = isLegalName(written, 'plugin')
    ? written
    : (nearestName(written, 'plugin') ?? nearestName(folderName, 'plugin'));
  if (name === undefined)
    throw new Error(
      `No plugin name can be made of ${quote(written)}. Give the plugin a name with letters a to z or digits first.`,
    );
  if (name !== written)
    report.decided.push(
      `${quote(written)} is not a legal name, so the portable plugin is "${name}".`,
    );
  const codex = codexData(migration);
  const manifest = {
    $schema: schemaUrl('plugin', specOf(folder).version),
    ...Object.fromEntries(COPIED.map((key) => [key, fields[key]])),
    name,
    extensions: codex && { [CODEX_NAMESPACE]: codex },
  };
  migration.apply('Created plugin.json.', {
    kind: 'create',
    file: 'plugin.json',
    text: jsonFile(manifest, natives.find(({ object }) => field(object, 'name'))?.object.source),
  });
}
