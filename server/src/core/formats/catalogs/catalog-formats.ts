import { entriesOf, localSourceOf, type SourceDialect } from '../../components/catalog/sources';
import { configurationAt } from '../../components/configuration';
import type { Format, Listing } from '../../engine/component';
import type { Folder } from '../../files/folder';
import { parseJson, valueOf } from '../../syntax/json';
import { Failure } from '../../text/failure';

/** A plugin that a catalog lists. Its root counts from the catalog's, which is itself ''. */
export interface Listed {
  root: string;
  listing: Listing;
}

export interface CatalogFormat extends Format {
  manifests: readonly [string];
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

function catalogFormat(format: string, name: string, dialect: SourceDialect): CatalogFormat {
  return {
    id: `${format}-catalog`,
    name,
    kind: 'catalog',
    manifests: [dialect.file],
    components: [configurationAt(dialect.file)],
    listingsIn: (folder) => listingsIn(folder, dialect, format),
  };
}

export const CATALOG_FORMATS: CatalogFormat[] = [
  catalogFormat('claude-code', 'Claude Code', {
    file: '.claude-plugin/marketplace.json',
    pluginRoot: 'bare-names',
  }),
  catalogFormat('codex', 'Codex', {
    file: '.agents/plugins/marketplace.json',
    pluginRoot: 'never',
  }),
  catalogFormat('copilot', 'Copilot CLI', {
    file: '.github/plugin/marketplace.json',
    pluginRoot: 'always',
  }),
];
