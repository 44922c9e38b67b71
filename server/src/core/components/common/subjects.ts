// What rules look at.
import type { Folder, Place } from '../../files/folder';
import type { JsonKind, Spec } from '../../spec/agent-plugins';
import { type Transport, transportNamed, transportOfUrl } from '../../spec/server-entry';
import type { Frontmatter } from '../../syntax/frontmatter';
import {
  field,
  isString,
  type JsonDocument,
  type JsonNode,
  type JsonString,
  type Member,
  membersOf,
  stringField,
} from '../../syntax/json';
import { fieldsOf } from '../../syntax/schema';
import { faultyField, type ShapeFault, shapeFaults } from '../../syntax/shape';
import type { YamlField } from '../../syntax/yaml';
import type { Failure } from '../../text/failure';
import type { Source } from '../../text/source';
import { nearMiss } from '../../text/words';
import type { SkillPlace } from '../skills/layout';

export interface Subject {
  folder: Folder;
  /** What an error here costs, as the end of a sentence. */
  cost: string;
}

/** A path that a client needs and cannot use. */
export interface PathSubject extends Subject {
  path: string;
  place: Place;
  failure: Failure;
}

export interface ShapeSubject extends Subject {
  shape: ShapeFault[];
}

export interface JsonSubject extends ShapeSubject {
  kind: JsonKind;
  document: JsonDocument;
  /** The top-level value, when it is an object. */
  object?: JsonNode;
  spec: Spec;
}

export interface ServerSubject extends ShapeSubject {
  id: string;
  object: JsonNode;
  /** The declared transport, or the one that the other fields point to. */
  transport?: Transport;
  command?: JsonString;
  cwd?: JsonString;
  url?: JsonString;
  args: JsonString[];
  env: Member[];
  headers: Member[];
}

export interface SkillSubject extends Subject {
  place: SkillPlace;
  source: Source;
  frontmatter: Frontmatter;
  fields: Map<string, YamlField>;
}

export function jsonSubject(
  base: Subject,
  kind: JsonKind,
  document: JsonDocument,
  spec: Spec,
): JsonSubject {
  const { root } = document;
  // $schema has rules of its own, and the manifest survives an unknown field or a wrong `extensions` (§5.2).
  const isFatal = (fault: ShapeFault, name: string | undefined): boolean =>
    name !== '$schema' &&
    !(
      kind === 'plugin' &&
      name !== undefined &&
      (fault.kind === 'unknown' || name === 'extensions')
    );
  const shape = root
    ? shapeFaults(root, spec[kind], document.source.file).filter((fault) =>
        isFatal(fault, faultyField(fault, root)),
      )
    : [];
  return {
    ...base,
    kind,
    document,
    spec,
    shape,
    object: root?.type === 'object' ? root : undefined,
  };
}

function transportOf(object: JsonNode): Transport | undefined {
  const type = field(object, 'type')?.value ?? field(object, 'transport')?.value;
  const named =
    transportNamed(type) ??
    transportNamed(typeof type === 'string' && nearMiss(type, ['stdio', 'streamable-http']));
  if (named) return named;
  const url =
    stringField(object, 'url') ??
    stringField(object, 'httpUrl') ??
    stringField(object, 'serverUrl');
  if (field(object, 'command')) return url ? undefined : 'stdio';
  return url && type === undefined ? transportOfUrl(url.value) : undefined;
}

export function serverSubject(
  base: Subject,
  { name: id, value: object }: Member,
  spec: Spec,
): ServerSubject {
  const transport = transportOf(object);
  const schema = transport && spec.mcp.definitions?.[transport];
  // A field of the other transport is reported as unknown, and not checked any further.
  const allowed = (name: string): JsonNode | undefined =>
    !schema || fieldsOf(schema).includes(name) ? field(object, name) : undefined;
  const [command, cwd, url] = ['command', 'cwd', 'url']
    .map(allowed)
    .map((node) => (isString(node) ? node : undefined));
  return {
    ...base,
    id,
    object,
    transport,
    command,
    cwd,
    url,
    shape: shapeFaults(object, schema ?? { type: 'object' }, `Server ${JSON.stringify(id)}`).filter(
      (fault) => faultyField(fault, object) !== 'type',
    ),
    args: allowed('args')?.items?.filter(isString) ?? [],
    env: membersOf(allowed('env')),
    headers: membersOf(allowed('headers')),
  };
}
