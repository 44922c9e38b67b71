// Which fields of a manifest or a catalog's entry follow plugin.json.
import type { Edit } from '../../edits/change';
import { addMembers, setValue } from '../../edits/json-edits';
import { mask, quote } from '../../secrets/masking';
import { MANIFEST_FILE } from '../../spec/agent-plugins';
import { entryKey } from '../../spec/server-entry';
import { descendants, field, type JsonNode, stringField, valueOf } from '../../syntax/json';
import { listed } from '../../text/words';
import { noteOnce, type Sync } from './sync';

/** Maintainers often word these for one client, and such a value stays. */
const DESCRIPTIVE = ['description', 'author', 'homepage', 'repository', 'license', 'keywords'];

export const DERIVED = ['name', 'version', ...DESCRIPTIVE];

/** A manifest or an entry. */
export interface Target {
  object: JsonNode;
  /** From the top. */
  file: string;
  /** How a message calls it. */
  label: string;
  /** The name that it should have. Absent where it keeps its own. */
  name?: string;
  /** The fields that it gets if it lacks them. */
  wanted: readonly string[];
}

/** Those of some fields that plugin.json has. */
export function valuesOf({ portable }: Sync, names: readonly string[]): Record<string, unknown> {
  const members = names.flatMap((name) => portable.fields?.get(name) ?? []);
  return Object.fromEntries(members.map(({ name, value }) => [name, valueOf(value)]));
}

const isSame = (a: JsonNode, b: JsonNode | undefined): boolean =>
  b !== undefined && entryKey(valueOf(a)) === entryKey(valueOf(b));

function nameEdits(sync: Sync, { object, name }: Target): Edit[] {
  const theirs = stringField(object, 'name');
  if (!theirs || name === undefined || theirs.value === name) return [];
  noteOnce(
    sync,
    `The name ${quote(theirs.value)} becomes ${quote(name)}. Users who installed the plugin know it by the old one.`,
  );
  return [setValue(theirs, name)];
}

/** Whether git shows that a value which differs from plugin.json's was written for this client. */
function isClientsOwn(sync: Sync, file: string, name: string, theirs: JsonNode): boolean {
  const [lastManifest] = sync.earlier();
  const ours = field(sync.portable, name);
  const isOursCommitted = ours !== undefined && isSame(ours, field(lastManifest, name));
  if (isOursCommitted) return true;
  const committed = sync.lastCommitted(file);
  if (!committed) return false;
  return descendants(committed).some((object) => isSame(theirs, field(object, name)));
}

/** No commit has this value, so the note is all that is left of it. */
function replacedNote(label: string, name: string, theirs: JsonNode): string {
  const text = theirs.type === 'string' ? String(theirs.value) : JSON.stringify(valueOf(theirs));
  return `${label} gets ${MANIFEST_FILE}'s "${name}" in place of: ${mask(text.replaceAll(/\s+/g, ' '))}`;
}

function descriptiveEdits(sync: Sync, { object, file, label }: Target): Edit[] {
  const edits: Edit[] = [];
  const kept: string[] = [];
  for (const name of DESCRIPTIVE) {
    const ours = field(sync.portable, name);
    const theirs = field(object, name);
    if (!ours || !theirs || isSame(theirs, ours)) continue;
    const isCopy = sync.earlier().some((earlier) => isSame(theirs, field(earlier, name)));
    if (!isCopy && isClientsOwn(sync, file, name, theirs)) {
      kept.push(`"${name}"`);
      continue;
    }
    if (!isCopy) sync.notes.push(replacedNote(label, name, theirs));
    edits.push(setValue(theirs, valueOf(ours)));
  }
  if (kept.length > 0)
    sync.notes.push(
      `${label} keeps its own ${listed(kept)}, which git shows was no copy of ${MANIFEST_FILE}'s.`,
    );
  return edits;
}

function missingEdits(sync: Sync, { object, name, wanted }: Target): Edit[] {
  const missing = wanted.filter((each) => !field(object, each));
  const values = valuesOf(sync, missing);
  if (missing.includes('name')) values.name = name;
  return Object.keys(values).length > 0 ? [addMembers(object, values)] : [];
}

export const fieldEdits = (sync: Sync, target: Target): Edit[] => [
  ...nameEdits(sync, target),
  ...descriptiveEdits(sync, target),
  ...missingEdits(sync, target),
];
