// What the steps of one sync share.
import { Draft } from '../../edits/draft';
import { Folder } from '../../files/folder';
import { MANIFEST_FILE } from '../../spec/agent-plugins';
import { type JsonNode, objectIn, parseJson, stringField } from '../../syntax/json';
import { Failure } from '../../text/failure';
import type { Source } from '../../text/source';
import { pathFromTop, type Surroundings } from '../plan';

export interface Sync {
  /** The plugin's root, from the top. */
  root: string;
  /** The plugin's files, with the changes so far. */
  plugin: Draft;
  /** The files from the top, with the changes so far to the catalogs. */
  top: Draft;
  /** plugin.json. */
  portable: JsonNode;
  name: string;
  /** plugin.json as it was in earlier commits. */
  earlier(): JsonNode[];
  notes: string[];
  refusals: string[];
  /** A sentence for each version that a sync would lower. */
  versionsAhead: string[];
}

/** A file's object. Throws where part of it would be a guess. `label` is its path from the top. */
export function soundObject(folder: Folder, file: string, label = file): JsonNode {
  const stop = (fault: string): Error => new Error(`${label} ${fault}, so nothing was synced.`);
  const source = folder.read(file);
  const document = source instanceof Failure ? source : parseJson(source);
  if (document instanceof Failure) throw stop(document.cause);
  const fault = document.faults.find(({ kind }) => kind !== 'comment');
  if (fault) throw stop(`is not valid JSON on line ${fault.source.position(fault.start).line + 1}`);
  if (document.root?.type !== 'object') throw stop('holds no JSON object');
  return document.root;
}

/** Where a file really is, so that one with two names is edited once. */
export function realFile(folder: Folder, file: string): string {
  const place = folder.locate(file);
  return 'real' in place ? place.real : file;
}

/** The file, if there is nothing in it. */
export function blankAt(folder: Folder, file: string): Source | undefined {
  const source = folder.peek(realFile(folder, file));
  return source?.text.trim() === '' ? source : undefined;
}

const objectsIn = (sources: Source[]): JsonNode[] =>
  sources.flatMap((each) => objectIn(each) ?? []);

export function startSync({ check, top, root, earlierManifests }: Surroundings): Sync {
  const label = pathFromTop(root, MANIFEST_FILE);
  const portable = soundObject(new Folder(check.files), MANIFEST_FILE, label);
  const findings = check.partsIn(['manifest']).flatMap((part) => part.findings);
  const rejection = findings.find(({ effect }) => effect === 'plugin-rejected');
  if (rejection)
    throw new Error(`${label} has an error, so nothing was synced. ${rejection.message}`);
  let earlier: JsonNode[] | undefined;
  return {
    root,
    plugin: new Draft(check.files),
    top: new Draft(top.files),
    portable,
    name: stringField(portable, 'name')?.value ?? '',
    earlier: () => (earlier ??= objectsIn(earlierManifests())),
    notes: [],
    refusals: [],
    versionsAhead: [],
  };
}
