import schema from '../../../../../schemas/snapshot.schema.json';
import { entryKey } from '../../../protocol';
import { field, parseJson, valueOf } from '../../syntax/json';
import { shapeFaults } from '../../syntax/shape';
import { Failure } from '../../text/failure';
import { recordIn } from '../../text/records';
import { Source } from '../../text/source';
import { listed, oneLine } from '../../text/words';
import type { Offer, Snapshot } from './build';

export function parseSnapshot(text: string): Snapshot | Failure {
  const document = parseJson(new Source('snapshot', text));
  if (document instanceof Failure) return document;
  const {
    root,
    faults: [fault],
  } = document;
  if (fault || !root)
    return new Failure(
      `is not valid JSON (line ${document.source.position(fault?.start ?? 0).line + 1})`,
    );
  const version = field(root, 'version')?.value;
  if (typeof version === 'number' && version > 1)
    return new Failure(`has format version ${version}, which needs a newer Pluglens`);
  const [wrong] = shapeFaults(root, schema, 'The file');
  if (!wrong) return valueOf(root) as Snapshot;
  return new Failure(
    `is not a snapshot: ${wrong.kind === 'missing' ? `"${wrong.name}" is missing` : wrong.kind === 'type' ? `${wrong.label} has the wrong type` : 'it has an unknown field'}`,
  );
}

const same = (a: unknown, b: unknown): boolean => entryKey(a) === entryKey(b);
const changedKeys = (before: object, after: object): string[] =>
  [...new Set([...Object.keys(before), ...Object.keys(after)])].filter(
    (key) => !same(recordIn(before)[key], recordIn(after)[key]),
  );

function parameterChanges(
  before: Record<string, unknown>,
  after: Record<string, unknown>,
): string[] {
  const required = ({ required: names }: Record<string, unknown>): string[] =>
    Array.isArray(names) ? names.map(String) : [];
  const [had, has] = [recordIn(before.properties), recordIn(after.properties)];
  const demanded = required(after).filter((name) => !required(before).includes(name));
  const freed = required(before).filter(
    (name) => !required(after).includes(name) && (name in has || !(name in had)),
  );
  const parameters = changedKeys(had, has).flatMap((name) => {
    if (!(name in has)) return [`parameter gone: ${name}`];
    if (!(name in had)) return demanded.includes(name) ? [] : [`new optional parameter: ${name}`];
    const [was, is] = [recordIn(had[name]), recordIn(has[name])];
    return [
      same(was.type, is.type)
        ? `${name} changed its ${listed(changedKeys(was, is)) || 'schema'}`
        : `${name} is now ${String(is.type ?? 'untyped')}, was ${String(was.type ?? 'untyped')}`,
    ];
  });
  return [
    ...(demanded.length > 0 ? [`now requires ${listed(demanded)}`] : []),
    ...(freed.length > 0 ? [`no longer requires ${listed(freed)}`] : []),
    ...parameters,
    ...changedKeys(before, after)
      .filter((key) => key !== 'properties' && key !== 'required')
      .map((key) => `inputSchema changed its ${key}`),
  ];
}

function listChanges<T extends object>(
  noun: string,
  before: T[],
  after: T[],
  labelOf: (item: T) => string,
  prefix = `${noun} `,
): string[] {
  const [had, has] = [
    new Map(before.map((item) => [labelOf(item), item])),
    new Map(after.map((item) => [labelOf(item), item])),
  ];
  return [...new Set([...had.keys(), ...has.keys()])].flatMap((label) => {
    const [was, is] = [had.get(label), has.get(label)];
    if (!was || !is) return [was ? `${noun} gone: ${label}` : `new ${noun}: ${label}`];
    return changedKeys(was, is)
      .flatMap((key) => {
        const [old, now] = [recordIn(was)[key], recordIn(is)[key]];
        if (key === 'inputSchema') return parameterChanges(recordIn(old), recordIn(now));
        return ['type', 'status', 'server'].includes(key)
          ? [`${key} is now ${String(now)}, was ${String(old)}`]
          : [`${key} changed`];
      })
      .map((change) => `${prefix}${label}: ${change}`);
  });
}

/** What changed, in words. A server that was not connected this time is compared only by what needs no server. */
export function compareSnapshots(saved: Snapshot, now: Snapshot): string[] {
  const statusOf = (id: string): string | undefined =>
    now.mcpServers.find((server) => server.id === id)?.status;
  const servers = ({ mcpServers }: Snapshot): Partial<Snapshot['mcpServers'][number]>[] =>
    mcpServers.map((server) =>
      statusOf(server.id) === 'not-connected' ? { ...server, status: undefined } : server,
    );
  const offers = (noun: string, key: 'tools' | 'prompts' | 'resources'): string[] => {
    const [before = [], after = []] = [saved, now].map((snapshot) =>
      snapshot[key]?.filter(({ server }) => statusOf(server) === 'connected'),
    );
    const nameOf = (offer: Offer): string => String(offer.uri ?? offer.uriTemplate ?? offer.name);
    const serverOf = new Map([...before, ...after].map((offer) => [nameOf(offer), offer.server]));
    const shared = new Set(
      [...before, ...after]
        .filter((offer) => serverOf.get(nameOf(offer)) !== offer.server)
        .map(nameOf),
    );
    return listChanges(
      noun,
      before,
      after,
      (offer) => nameOf(offer) + (shared.has(nameOf(offer)) ? ` (${offer.server})` : ''),
      key === 'tools' ? '' : undefined,
    );
  };
  return [
    ...changedKeys(saved.plugin, now.plugin).map(
      (key) =>
        `plugin ${key} is now ${String(recordIn(now.plugin)[key] ?? 'missing')}, was ${String(recordIn(saved.plugin)[key] ?? 'missing')}`,
    ),
    ...listChanges('skill', saved.skills, now.skills, ({ name }) => name),
    ...listChanges('server', servers(saved), servers(now), ({ id = '' }) => id),
    ...offers('tool', 'tools'),
    ...offers('prompt', 'prompts'),
    ...offers('resource', 'resources'),
  ].map(oneLine);
}
