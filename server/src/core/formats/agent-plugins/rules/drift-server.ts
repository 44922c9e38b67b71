import { type Edit, editFix, type Fix } from '../../../edits/change';
import { addMembers, setValue } from '../../../edits/json-edits';
import { json, mcp, remote } from '../../../engine/examples';
import type { Report, Rule } from '../../../engine/rule';
import type { Folder } from '../../../files/folder';
import { quote } from '../../../secrets/masking';
import { expand } from '../../../spec/placeholders';
import { SERVER_DIALECTS, type ServerDialect, variableFor } from '../../../spec/server-dialects';
import type { ServerEntry } from '../../../spec/server-entry';
import { field, type JsonNode, type Member, stringField, valueOf } from '../../../syntax/json';
import { listed } from '../../../text/words';
import { anchored } from '../../native/anchor';
import { type Candidate, chooseServers } from '../../native/choose-servers';
import { toPortable } from '../../native/translate';
import { addServers } from '../add-servers';
import type { PackageSubject } from '../package-subject';

const COMPARED = ['url', 'command', 'args'] as const;

type Compared = (typeof COMPARED)[number];
type Values = Partial<Record<Compared, string | string[]>>;

/** A query parameter that only tells the server who is calling is meant to differ. */
const withoutClientTag = (url: string): string =>
  url.replace(/(?<=[?&])(client|utm_\w+)=[^&]*&?/g, '').replace(/[?&]$/, '');

/** `./x` and `${PLUGIN_ROOT}/x` name one file. */
const withoutRoot = (path: string): string =>
  path.replace(/^([\w-]+=)?(?:\$\{PLUGIN_ROOT\}|\.)(?:\/|$)/, '$1');

/** What one field of a server says, whichever way it is spelt. */
function identity(values: Values, name: Compared): string {
  const texts = [values[name] ?? []].flat().map(String);
  return JSON.stringify(texts.map(withoutClientTag).map(withoutRoot));
}

function takeOverFix(ours: JsonNode, values: Values, names: readonly Compared[]): Fix {
  const edits = names.map((name): Edit => {
    const node = field(ours, name);
    if (!node) return addMembers(ours, { [name]: values[name] });
    return setValue(node, values[name] ?? []);
  });
  return editFix('Use this in mcp.json', 'manual', ours.source, edits);
}

/** A portable command or argument, with a client's own variables. Nothing when it lacks one. */
function inNativeSpelling(text: string, dialect: ServerDialect): string | undefined {
  const root = variableFor(dialect, 'root');
  const data = variableFor(dialect, 'data');
  if (!root && text.includes('${PLUGIN_ROOT}')) return undefined;
  if (!data && text.includes('${PLUGIN_DATA}')) return undefined;
  return expand(text, { root: root ?? '', data: data ?? '' });
}

function nativeValues(
  folder: Folder,
  entry: ServerEntry,
  dialect: ServerDialect,
): Values | undefined {
  if (entry.type !== 'stdio') return { url: entry.url };
  const steady = anchored(folder, entry);
  if (!steady) return undefined;
  const words = [steady.command, ...(steady.args ?? [])].map((word) =>
    inNativeSpelling(word, dialect),
  );
  if (words.includes(undefined)) return undefined;
  const [command, ...args] = words.map(String);
  return { command, args };
}

/** Some clients have another name for `url`. */
function nativeField(server: JsonNode, name: Compared): JsonNode | undefined {
  if (name !== 'url') return field(server, name);
  return field(server, 'url') ?? field(server, 'httpUrl') ?? field(server, 'serverUrl');
}

/** Writes the portable values into the native entry, keeping that client's own root placeholder. */
function followFix(
  folder: Folder,
  { client, member: { value: theirs } }: Candidate,
  entry: ServerEntry,
  names: readonly Compared[],
): Fix | undefined {
  const command = stringField(theirs, 'command')?.value ?? '';
  const isCommandLine = /\s/.test(command);
  if (isCommandLine) return undefined;
  // Claude Code reads .mcp.json too, and Copilot CLI knows its variables.
  const reader =
    client === 'copilot' && theirs.source.file === '.mcp.json' ? 'claude-code' : client;
  const values = nativeValues(folder, entry, SERVER_DIALECTS[reader]);
  if (!values) return undefined;
  const edits = names.map((name): Edit => {
    const node = nativeField(theirs, name);
    if (!node) return addMembers(theirs, { [name]: values[name] });
    return setValue(node, values[name]);
  });
  return editFix("Use mcp.json's values here", 'manual', theirs.source, edits);
}

function reportMissing(folder: Folder, candidate: Candidate, report: Report): void {
  const { member, entry, obstacle, winner } = candidate;
  if (!entry) return;
  const fault = `mcp.json has no server ${quote(member.name)}, so portable clients lack its tools.`;
  if (obstacle) {
    report(member.key, `${fault} It ${obstacle}.`);
    return;
  }
  const added = addServers(folder, { [member.name]: entry });
  // Where several files have it, every automatic fix takes the one that a migration takes.
  const safety = winner ? 'manual' : 'unsafe';
  report(member.key, `${fault} Add it there.`, {
    fixes: [added && { title: 'Add it to mcp.json', safety, changes: [added] }],
  });
}

const differsIn = (server: Member, what: string): string =>
  `${quote(server.name)} differs from mcp.json in ${what}, so users get another server depending on their client. Bring them in line.`;

function reportDifferences(
  folder: Folder,
  ours: JsonNode,
  candidate: Candidate,
  report: Report,
): void {
  const { member, entry: native, obstacle } = candidate;
  if (!native) return;
  const { entry: portable } = toPortable(valueOf(ours), 'claude-code');
  if (!portable) return;
  const differing = COMPARED.filter((name) => identity(native, name) !== identity(portable, name));
  if (differing.length === 0) return;

  const isSameKind = (native.type === 'stdio') === (portable.type === 'stdio');
  if (!isSameKind) {
    report(member.key, differsIn(member, 'its transport'));
    return;
  }
  const names = listed(differing.map((name) => `"${name}"`));
  const follow = followFix(folder, candidate, portable, differing);
  const takeOver = obstacle ? undefined : takeOverFix(ours, native, differing);
  report(member.key, differsIn(member, names), { fixes: [follow, takeOver] });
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
    if (!servers) return;
    for (const native of chooseServers(nativeServers).candidates) {
      const ours = field(servers, native.member.name);
      if (ours) reportDifferences(folder, ours, native, report);
      else reportMissing(folder, native, report);
    }
  },
};
