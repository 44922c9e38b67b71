import { catalogAt } from '../../components/catalog/catalog';
import type { CatalogDialect } from '../../components/catalog/dialect';
import { entriesOf, localSourceOf, type SourceDialect } from '../../components/catalog/sources';
import type { Format, Listing } from '../../engine/component';
import type { Folder } from '../../files/folder';
import { parseJson, valueOf } from '../../syntax/json';
import { Failure } from '../../text/failure';
import { claudeCodeFormat } from '../claude-code';
import { codexFormat } from '../codex';
import { copilotFormat } from '../copilot';
import { claudeCatalog, codexCatalog, copilotCatalog } from './dialects';

/** A plugin that a catalog lists. Its root counts from the catalog's, which is itself ''. */
export interface Listed {
  root: string;
  listing: Listing;
}

export interface CatalogFormat extends Format {
  manifests: readonly [string];
  /** The native format of its client. */
  client: Format;
  /** Also those whose source fails only by its form, so that the plugin is still checked. */
  listingsIn(folder: Folder): Listed[];
}

function listingsIn(folder: Folder, dialect: SourceDialect, format: string): Listed[] {
  const source = folder.peek(dialect.file);
  const document = source && parseJson(source);
  const catalog = document instanceof Failure ? undefined : document?.root;
  if (!catalog) return [];
  return entriesOf(catalog).flatMap((node) => {
    const root = localSourceOf(folder, dialect, catalog, node)?.meant;
    if (root === undefined) return [];
    return { root, listing: { format, entry: valueOf(node) as Listing['entry'] } };
  });
}

function catalogFormat(client: Format, dialect: CatalogDialect): CatalogFormat {
  return {
    id: `${client.id}-${dialect.isBorrowed ? 'borrowed-catalog' : 'catalog'}`,
    name: client.name,
    kind: 'catalog',
    client,
    manifests: [dialect.file],
    components: [catalogAt(dialect)],
    listingsIn: (folder) => listingsIn(folder, dialect, client.id),
  };
}

export const CATALOG_FORMATS: CatalogFormat[] = [
  catalogFormat(claudeCodeFormat, claudeCatalog),
  catalogFormat(codexFormat, codexCatalog),
  catalogFormat(copilotFormat, copilotCatalog),
];

const BORROWED = { file: claudeCatalog.file, isBorrowed: true };

/** Claude Code's catalog, as the clients read it that find none of their own. */
const BORROWED_FORMATS = [
  catalogFormat(codexFormat, { ...codexCatalog, ...BORROWED }),
  catalogFormat(copilotFormat, { ...copilotCatalog, ...BORROWED }),
];

/** The format in which the client of a native format reads a catalog, if it reads that one. */
export function catalogReadBy(client: Format, catalog: Format, folder: Folder): Format | undefined {
  const own = CATALOG_FORMATS.find((format) => format.client === client);
  if (!own || own === catalog) return own;
  if (folder.locate(own.manifests[0]).kind === 'file') return undefined;
  return BORROWED_FORMATS.find(
    (format) => format.client === client && catalog.manifests.includes(format.manifests[0]),
  );
}
