// What the steps of one sync share.
import { type Change, pathsOf } from '../../edits/change';
import { Draft } from '../../edits/draft';
import { filesBelow } from '../../files/below';
import type { Files } from '../../files/files';
import { Folder, type KnownSources } from '../../files/folder';
import { MANIFEST_FILE } from '../../spec/agent-plugins';
import { type JsonNode, objectIn, parseJson, stringField } from '../../syntax/json';
import { Failure } from '../../text/failure';
import type { Source } from '../../text/source';
import { pathFromTop, type Surroundings } from '../plan';

const MOST_REVISIONS = 50;

export interface Sync {
  /** The plugin's root, from the top. */
  root: string;
  /** Both folders show the changes so far. */
  top: Folder;
  plugin: Folder;
  /** Their paths count from the top. */
  apply(changes: readonly Change[]): void;
  changes(): Change[];
  /** plugin.json. */
  portable: JsonNode;
  name: string;
  /** plugin.json as it was in earlier commits, the newest first. */
  earlier(): JsonNode[];
  /** The object in a file of the last commit. Its path counts from the top. */
  lastCommitted(file: string): JsonNode | undefined;
  notes: string[];
  refusals: string[];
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

/** Beside native manifests, such a file looks native too, but it may be an Agent Plugin's. */
export function hasBrokenManifest(files: Files): boolean {
  const folder = new Folder(files);
  if (folder.locate(MANIFEST_FILE).kind !== 'file') return false;
  try {
    soundObject(folder, MANIFEST_FILE);
    return false;
  } catch {
    return true;
  }
}

/** For what several files have in common. */
export function noteOnce({ notes }: Sync, note: string): void {
  if (!notes.includes(note)) notes.push(note);
}

/** The file, if there is nothing in it. */
export function blankAt(folder: Folder, file: string): Source | undefined {
  const source = folder.peek(file);
  return source?.text.trim() === '' ? source : undefined;
}

const objectsIn = (sources: Source[]): JsonNode[] =>
  sources.flatMap((each) => objectIn(each) ?? []);

export function startSync({ check, top, root, committed }: Surroundings): Sync {
  const label = pathFromTop(root, MANIFEST_FILE);
  const portable = soundObject(new Folder(check.files), MANIFEST_FILE, label);
  const findings = check.partsIn(['manifest']).flatMap((part) => part.findings);
  const rejection = findings.find(({ effect }) => effect === 'plugin-rejected');
  if (rejection)
    throw new Error(`${label} has an error, so nothing was synced. ${rejection.message}`);
  const draft = new Draft(top.files);
  // Each step asks for the catalogs again, and one may have thousands of entries.
  const sources: KnownSources = new Map();
  const drafted = new Folder(draft, sources);
  let earlier: JsonNode[] | undefined;
  return {
    root,
    top: drafted,
    plugin: new Folder(filesBelow(drafted, root)),
    apply(changes) {
      draft.apply(changes);
      const changed = changes.flatMap(pathsOf);
      for (const file of sources.keys()) {
        if (changed.includes(file) || drafted.isLinked(file)) sources.delete(file);
      }
    },
    changes: () => draft.changes(),
    portable,
    name: stringField(portable, 'name')?.value ?? '',
    earlier: () => (earlier ??= objectsIn(committed(label, MOST_REVISIONS))),
    lastCommitted: (file) => objectIn(committed(file, 1)[0]),
    notes: [],
    refusals: [],
  };
}
