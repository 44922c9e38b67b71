import type { Part, Verdict } from '../../engine/verdict';
import { mask, quote } from '../../secrets/masking';
import { publishedSpec } from '../../spec/agent-plugins';
import type { Live } from '../../spec/live';
import { isRecord } from '../../text/records';
import { compare } from '../../text/words';
import { type EntryDigests, entryDigests } from './entry-digests';

export type Offer = Record<string, unknown> & { name: string; server: string };

export interface Snapshot {
  version: 1;
  plugin: { name: string; version?: string; spec?: string };
  skills: { name: string; description: string; path: string; loaded: 'metadata' }[];
  mcpServers: {
    id: string;
    type: string;
    status: 'connected' | 'failed' | 'needs-auth' | 'not-connected';
  }[];
  /** Snapshots of release 0.1.0 lack this. */
  entries?: EntryDigests;
  tools: Offer[];
  prompts?: Offer[];
  resources?: Offer[];
}

/** Each spelling of the root and data folders on this machine, with its placeholder. */
export type MachinePaths = [path: string, placeholder: string][];

/** The same on every run and machine: keys in order, and placeholders for paths. */
function steady(value: unknown, paths: [RegExp, string][]): unknown {
  if (typeof value === 'string')
    return paths.reduce(
      (text, [path, placeholder]) => text.replace(path, () => placeholder),
      value,
    );
  if (Array.isArray(value)) return value.map((item) => steady(item, paths));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .sort(([a], [b]) => compare(a, b))
      .map(([key, each]) => [key, steady(each, paths)]),
  );
}

/** Finds a path only as a whole: a root of /app is not in /apple or in a URL. */
function wholePathPattern(path: string): RegExp {
  const literal = path.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`(?<![\\w./-])${literal}(?![\\w-])`, 'g');
}

function toOffer(item: Record<string, unknown>, server: string, paths: [RegExp, string][]): Offer {
  // _meta holds what varies by design, and so do a resource's size and time of change.
  const lasting = { ...item, _meta: undefined, server: undefined };
  const { name, description, ...rest } = steady(lasting, paths) as Record<string, unknown>;
  if ('uri' in rest) {
    rest.size = undefined;
    rest.annotations = isRecord(rest.annotations)
      ? { ...rest.annotations, lastModified: undefined }
      : undefined;
  }
  return Object.assign({ name: String(name), server, description }, rest, { server });
}

/** Masking a name would record something that does not exist, so such a snapshot is not made. */
function refuseCredentialsInNames(
  manifest: Part | undefined,
  { skills, servers }: Verdict,
  liveOf: (id: string) => Live | undefined,
): void {
  const refusal = (place: string): Error =>
    new Error(
      `No snapshot was made: ${place} holds a credential, and a snapshot never rewrites a name or an enum value. Take the credential out of it.`,
    );
  const names = [
    manifest?.name ?? '',
    manifest?.manifest?.version ?? '',
    ...skills.flatMap(({ name, file }) => [name, file]),
    ...servers.map(({ name }) => name),
  ];
  for (const name of names) if (mask(name, 'name') !== name) throw refusal(quote(name));
  for (const { name } of servers) {
    const exposed = liveOf(name)?.exposed;
    if (exposed) throw refusal(`${exposed} of the server ${quote(name)}`);
  }
}

export function buildSnapshot(
  manifest: Part | undefined,
  verdict: Verdict,
  liveOf: (id: string) => Live | undefined,
  machinePaths: MachinePaths,
): Snapshot {
  refuseCredentialsInNames(manifest, verdict, liveOf);
  // The data folder may lie inside the root, so the longer path goes first.
  const paths = machinePaths
    .toSorted(([a], [b]) => b.length - a.length)
    .map(([path, placeholder]): [RegExp, string] => [wholePathPattern(path), placeholder]);
  const offers = (pick: (live: Live) => Record<string, unknown>[]): Offer[] =>
    verdict.servers.flatMap(({ name: server }) => {
      const live = liveOf(server);
      if (!live) return [];
      return pick(live)
        .map((item) => toOffer(item, server, paths))
        .sort((a, b) => compare(a.name, b.name) || compare(JSON.stringify(a), JSON.stringify(b)));
    });
  const prompts = offers((live) => live.prompts);
  const resources = offers((live) => live.resources);
  const spec = manifest?.manifest?.spec;
  const isPortable = publishedSpec(spec) !== undefined;
  return {
    version: 1,
    plugin: {
      name: manifest?.name ?? '',
      version: manifest?.manifest?.version,
      spec: isPortable ? spec : undefined,
    },
    skills: verdict.skills.map(({ name, file, skill }) => ({
      name,
      description: mask(skill?.description ?? ''),
      path: file.normalize('NFC'),
      loaded: 'metadata',
    })),
    mcpServers: verdict.servers.map(({ name, entry }) => {
      const status = liveOf(name)?.status ?? 'connecting';
      return {
        id: name,
        type: entry?.type ?? '',
        status: status === 'connecting' ? 'not-connected' : status,
      };
    }),
    entries: entryDigests(verdict.servers),
    tools: offers((live) =>
      live.tools.filter(({ usable }) => usable).map(({ definition }) => definition),
    ),
    prompts: prompts.length > 0 ? prompts : undefined,
    resources: resources.length > 0 ? resources : undefined,
  };
}
