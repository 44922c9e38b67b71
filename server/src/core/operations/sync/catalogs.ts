// Refreshes the plugin's entries in the catalogs around it.
import { entriesOf } from '../../components/catalog/sources';
import { editing } from '../../edits/change';
import { catalogsAbove, localEntries } from '../../formats/versions/entries';
import { quote } from '../../secrets/masking';
import { type JsonNode, stringField } from '../../syntax/json';
import { parentOf } from '../../text/paths';
import { fieldEdits } from './fields';
import { blankAt, soundObject, type Sync } from './sync';

export interface Catalog {
  /** The folder that its sources count from. */
  base: string;
  /** From the top. */
  file: string;
  object: JsonNode;
}

/** Every client's, the nearest first. Throws for a broken one, which may list the plugin. */
export function catalogsAround({ top, root }: Sync): Catalog[] {
  return catalogsAbove(top, root).flatMap(({ base, file, object }) => {
    const mayBeForeign = !object && parentOf(file) === base;
    if (mayBeForeign || blankAt(top, file)) return [];
    return { base, file, object: soundObject(top, file) };
  });
}

export const nameOfEntry = (entry: JsonNode): string | undefined =>
  stringField(entry, 'name')?.value;

export const ownEntries = ({ top, root }: Sync, { base, object }: Catalog): JsonNode[] =>
  localEntries(top, base, object, root);

export function refreshEntries(sync: Sync): void {
  for (const catalog of catalogsAround(sync)) {
    const entries = ownEntries(sync, catalog);
    // Several entries for one folder differ by their names on purpose.
    const isTaken = entriesOf(catalog.object).map(nameOfEntry).includes(sync.name);
    const name = entries.length === 1 && !isTaken ? sync.name : undefined;
    const edits = entries.flatMap((object) => {
      const label = `The entry ${quote(nameOfEntry(object) ?? '')} in ${catalog.file}`;
      if (entries.length === 1 && isTaken && nameOfEntry(object) !== sync.name)
        sync.notes.push(`${label} keeps its name, since another is called ${quote(sync.name)}.`);
      return fieldEdits(sync, { object, file: catalog.file, label, name, wanted: [] });
    });
    if (edits.length > 0) sync.apply([editing(catalog.object.source, edits)]);
  }
}
