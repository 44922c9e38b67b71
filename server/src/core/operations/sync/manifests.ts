// Writes the native manifests' fields.
import { editing } from '../../edits/change';
import { jsonFile } from '../../edits/json-edits';
import { Folder } from '../../files/folder';
import { claudeCodeFormat } from '../../formats/claude-code';
import { geminiFormat } from '../../formats/gemini';
import { manifestFilesIn, nameIn } from '../../formats/manifest-files';
import { NATIVE_MANIFESTS } from '../../formats/native/native-formats';
import { MANIFEST_FILE } from '../../spec/agent-plugins';
import { field } from '../../syntax/json';
import { pathFromTop } from '../plan';
import { DERIVED, fieldEdits, valuesOf } from './fields';
import { realFile, soundObject, type Sync } from './sync';

/** What every known client's manifest takes. Gemini CLI's takes no other derived field. */
const BASICS = ['name', 'version', 'description'];

const isKnown = (file: string): boolean => NATIVE_MANIFESTS.some((each) => each.file === file);

export function refreshManifests(sync: Sync): void {
  const folder = new Folder(sync.plugin);
  const done = new Set([realFile(folder, MANIFEST_FILE)]);
  for (const file of manifestFilesIn(folder)) {
    const real = realFile(folder, file);
    if (done.has(real)) continue;
    done.add(real);
    const label = pathFromTop(sync.root, file);
    const object = soundObject(folder, real, label);
    const name = nameIn(file, sync.name);
    const edits = fieldEdits(sync, { object, label, name, wanted: isKnown(file) ? BASICS : [] });
    sync.plugin.apply([editing(object.source, edits)]);
  }
}

function createManifest(sync: Sync, file: string, fields: readonly string[]): void {
  const folder = new Folder(sync.plugin);
  if (folder.locate(file).kind === 'file') return;
  if (!folder.isFree(file)) {
    sync.refusals.push(
      `${pathFromTop(sync.root, file)} cannot be created: something is in its way.`,
    );
    return;
  }
  const values = { ...valuesOf(sync, fields), name: nameIn(file, sync.name) };
  sync.plugin.apply([{ kind: 'create', file, text: jsonFile(values, sync.portable.source) }]);
}

export function createClaudeManifest(sync: Sync): void {
  for (const file of claudeCodeFormat.manifests) createManifest(sync, file, DERIVED);
}

export function createGeminiManifest(sync: Sync): void {
  for (const file of geminiFormat.manifests) {
    if (field(sync.portable, 'version')) createManifest(sync, file, BASICS);
    else if (new Folder(sync.plugin).isFree(file))
      sync.refusals.push(
        `Gemini CLI needs a version, and ${pathFromTop(sync.root, MANIFEST_FILE)} has none, so ${file} was not created. "pluglens bump 0.1.0" sets one.`,
      );
  }
}
