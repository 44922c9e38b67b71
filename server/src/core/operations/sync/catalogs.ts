// The catalogs around a plugin, and the entries in them that list it.
import {
  baseOf,
  entriesOf,
  pathNodeOf,
  resolved,
  type SourceDialect,
} from '../../components/catalog/sources';
import { editing } from '../../edits/change';
import { Folder } from '../../files/folder';
import { claudeCatalog, codexCatalog, copilotCatalog } from '../../formats/catalogs/dialects';
import { isClientsFolder } from '../../formats/clients-folders';
import { quote } from '../../secrets/masking';
import { type JsonNode, stringField } from '../../syntax/json';
import { join, upFrom } from '../../text/paths';
import { fieldEdits } from './fields';
import { blankAt, realFile, soundObject, type Sync } from './sync';

export interface Catalog {
  /** The folder that its sources count from. */
  root: string;
  /** From the top. */
  file: string;
  dialect: SourceDialect;
  object: JsonNode;
}

export const KNOWN_CATALOGS = [claudeCatalog, codexCatalog, copilotCatalog];

/** Cursor and other clients keep a catalog beside their manifest. */
export const catalogIn = (home: string): SourceDialect => ({
  file: `${home}/marketplace.json`,
  pluginRoot: 'always',
});

function dialectsAt(top: Folder, root: string): SourceDialect[] {
  const others = [...top.entries(root).keys()].filter(isClientsFolder).sort().map(catalogIn);
  const isKnown = ({ file }: SourceDialect): boolean =>
    KNOWN_CATALOGS.some((each) => each.file === file);
  return [...KNOWN_CATALOGS, ...others.filter((dialect) => !isKnown(dialect))];
}

/** Every client's, with the changes so far. The nearest come first. */
export function catalogsAround(sync: Sync): Catalog[] {
  const top = new Folder(sync.top);
  return [...upFrom(sync.root), ''].flatMap((root) =>
    dialectsAt(top, root).flatMap((dialect) => {
      const file = join(root, dialect.file);
      if (top.locate(file).kind !== 'file' || top.isFileIgnored(file)) return [];
      if (blankAt(top, file)) return [];
      return { root, file, dialect, object: soundObject(top, realFile(top, file), file) };
    }),
  );
}

export const nameOfEntry = (entry: JsonNode): string | undefined =>
  stringField(entry, 'name')?.value;

/** The entries whose source leads to the plugin. */
export function ownEntries(sync: Sync, { root, dialect, object }: Catalog): JsonNode[] {
  const top = new Folder(sync.top);
  const plugin = realFile(top, sync.root);
  return entriesOf(object).filter((entry) => {
    const written = pathNodeOf(entry)?.value;
    if (written === undefined) return false;
    return realFile(top, resolved(root, baseOf(dialect, object, written), written)) === plugin;
  });
}

export function refreshEntries(sync: Sync): void {
  const done = new Set<string>();
  for (const catalog of catalogsAround(sync)) {
    const { source } = catalog.object;
    const entries = ownEntries(sync, catalog);
    if (entries.length === 0 || done.has(source.file)) continue;
    done.add(source.file);
    // Several entries for one folder differ by their names on purpose.
    const isTaken = entriesOf(catalog.object).map(nameOfEntry).includes(sync.name);
    const name = entries.length === 1 && !isTaken ? sync.name : undefined;
    const edits = entries.flatMap((object) => {
      const label = `The entry ${quote(nameOfEntry(object) ?? '')} in ${catalog.file}`;
      return fieldEdits(sync, { object, label, name, wanted: [] });
    });
    sync.top.apply([editing(source, edits)]);
  }
}
