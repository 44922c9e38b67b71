import { type Edit, editFix, type Fix } from '../../../edits/change';
import { addMembers, changeTo, setValue } from '../../../edits/json-edits';
import { json, manifest, mcp, remote } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/credentials';
import type { ServerEntry } from '../../../spec/server-entry';
import { field, type JsonNode, stringField, valueOf } from '../../../syntax/json';
import { isLegalName } from '../../../text/names';
import { listed } from '../../../text/words';
import { toPortable } from '../../native/translate';
import { addServers } from '../add-servers';
import type { PackageSubject } from '../package-subject';

export const driftManifest: Rule<PackageSubject> = {
  id: 'drift-manifest',
  severity: 'warning',
  summary: "A native manifest's name or version differs from plugin.json.",
  explanation:
    'Users of that client get the plugin under another name, or miss an update. Descriptions may differ.',
  spec: 'Agent Plugins §5.1',
  bad: {
    ...manifest({ version: '1.1.0' }),
    '.claude-plugin/plugin.json': json({ name: 'notes', version: '1.0.0' }),
  },
  good: {
    ...manifest({ version: '1.1.0' }),
    '.claude-plugin/plugin.json': json({ name: 'notes', version: '1.1.0' }),
  },
  check({ manifest: portable, natives }, report) {
    for (const name of ['name', 'version']) {
      const ours = stringField(portable, name);
      if (!ours || (name === 'name' && !isLegalName(ours.value, 'plugin'))) continue;
      for (const theirs of natives.map(({ object }) => stringField(object, name))) {
        if (!theirs || theirs.value === ours.value) continue;
        const cost = name === 'name' ? 'know the plugin by another name' : 'see another version';
        report(
          theirs,
          `The ${name} is ${quote(theirs.value)} here and ${quote(ours.value)} in plugin.json, so this client's users ${cost}. Bring them in line.`,
          {
            fixes: [changeTo(theirs, ours.value, 'unsafe')],
          },
        );
      }
    }
  },
};

const COMPARED = ['url', 'command', 'args'] as const;

/** A query parameter that only tells the server who is calling is meant to differ. */
const withoutClientTag = (url: string): string =>
  url.replace(/(?<=[?&])(client|utm_\w+)=[^&]*&?/g, '').replace(/[?&]$/, '');

/** What a server is, whichever way it is spelt. `./x` and `${PLUGIN_ROOT}/x` name one file. */
function identity(entry: ServerEntry | undefined, name: (typeof COMPARED)[number]): string {
  const value: unknown = entry && (entry as unknown as Record<string, unknown>)[name];
  return JSON.stringify(
    [value ?? []]
      .flat()
      .map((text) => withoutClientTag(String(text)).replace(/^(\$\{PLUGIN_ROOT\}|\.)\//, '')),
  );
}

function takeOverFix(ours: JsonNode, entry: ServerEntry, names: readonly string[]): Fix {
  const values = entry as unknown as Record<string, unknown>;
  const edits = names.map((name): Edit => {
    const node = field(ours, name);
    return node ? setValue(node, values[name] ?? []) : addMembers(ours, { [name]: values[name] });
  });
  return editFix('Use this in mcp.json', 'manual', ours.source, edits);
}

/** Writes the portable values into the native entry, keeping that client's own root placeholder. */
function followFix(
  theirs: JsonNode,
  entry: ServerEntry,
  names: readonly string[],
): Fix | undefined {
  const prefix = /\$\{(\w+_)PLUGIN_/.exec(theirs.source.text)?.[1] ?? 'CLAUDE_';
  const root =
    theirs.source.file === 'gemini-extension.json'
      ? '${extensionPath}'
      : `\${${prefix}PLUGIN_ROOT}`;
  const native = (text: string): string =>
    text
      .replace(/^\.\//, '${PLUGIN_ROOT}/')
      .replaceAll('${PLUGIN_ROOT}', () => root)
      .replaceAll('${PLUGIN_DATA}', () => `\${${prefix}PLUGIN_DATA}`);
  const values: Record<string, unknown> =
    entry.type === 'stdio'
      ? { command: native(entry.command), args: (entry.args ?? []).map(native) }
      : { url: entry.url };
  if (/\s/.test(stringField(theirs, 'command')?.value ?? '')) return undefined;
  const edits = names.map((name): Edit => {
    const node =
      field(theirs, name) ??
      (name === 'url' ? (field(theirs, 'httpUrl') ?? field(theirs, 'serverUrl')) : undefined);
    return node ? setValue(node, values[name]) : addMembers(theirs, { [name]: values[name] });
  });
  return editFix("Use mcp.json's values here", 'manual', theirs.source, edits);
}

export const driftServer: Rule<PackageSubject> = {
  id: 'drift-server',
  severity: 'warning',
  summary: 'A native MCP file has a server that mcp.json lacks or defines differently.',
  explanation:
    'Users get different tools depending on their client. URLs, commands and arguments are compared after translating placeholders, and without a client= or utm_ tag. Only you know which side is right, so a difference is fixed in the editor alone.',
  spec: 'Agent Plugins §7.2.1',
  bad: {
    ...mcp({}),
    '.mcp.json': json({ mcpServers: { notes: { type: 'http', url: 'https://example.com/mcp' } } }),
  },
  good: {
    ...remote({}),
    '.mcp.json': json({ mcpServers: { notes: { type: 'http', url: 'https://example.com/mcp' } } }),
  },
  check({ folder, servers, nativeServers }, report) {
    for (const { client, member } of servers ? nativeServers : []) {
      const { entry, obstacle } = toPortable(valueOf(member.value), client);
      const ours = field(servers, member.name);
      if (!entry) continue;
      if (!ours) {
        const added = obstacle ? undefined : addServers(folder, { [member.name]: entry });
        report(
          member.key,
          `mcp.json has no server ${quote(member.name)}, so portable clients lack its tools. ${obstacle ? `It ${obstacle}.` : 'Add it there.'}`,
          {
            fixes: [added && { title: 'Add it to mcp.json', safety: 'unsafe', changes: [added] }],
          },
        );
        continue;
      }
      const portable = toPortable(valueOf(ours), 'claude-code').entry;
      const differing = COMPARED.filter(
        (name) => identity(entry, name) !== identity(portable, name),
      );
      if (!portable || differing.length === 0) continue;
      const sameKind = (entry.type === 'stdio') === (portable.type === 'stdio');
      const what = sameKind ? listed(differing.map((name) => `"${name}"`)) : 'its transport';
      report(
        member.key,
        `${quote(member.name)} differs from mcp.json in ${what}, so users get another server depending on their client. Bring them in line.`,
        {
          fixes: sameKind
            ? [
                followFix(member.value, portable, differing),
                !obstacle && takeOverFix(ours, entry, differing),
              ]
            : [],
        },
      );
    }
  },
};
