// The paths that a catalog names, for links, moves and completion.
import type { Suggestion } from '../../engine/assistance';
import type { Cursor } from '../../engine/component';
import type { Reference } from '../../engine/reference';
import type { Folder } from '../../files/folder';
import { field, type JsonNode, type JsonString, objectIn, within } from '../../syntax/json';
import { nameOf, parentOf } from '../../text/paths';
import { type Source, textOf } from '../../text/source';
import { inJson } from '../../text/words';
import { pathNodes } from '../common/declared';
import { pathReference } from '../common/path-mentions';
import { pathSuggestions, stringAtCursor } from '../common/suggestions';
import { entryHookReferences } from '../hooks/in-catalog';
import type { CatalogDialect } from './dialect';
import {
  baseOf,
  entriesOf,
  type LocalSource,
  localSourceOf,
  pathNodeOf,
  pluginRootOf,
  resolved,
  type SourceDialect,
} from './sources';

const COMPONENT_FIELDS = ['skills', 'commands', 'agents', 'hooks', 'mcpServers', 'lspServers'];

const declaredIn = (entry: JsonNode): JsonString[] =>
  COMPONENT_FIELDS.flatMap((name) => pathNodes(field(entry, name)));

/** A leading ./ and a closing slash stay as written. The base itself cannot move away from it. */
function referenceFrom(node: JsonString, base: string): Reference[] {
  const start = node.value.startsWith('./') ? 2 : 0;
  const end = node.value.replace(/\/+$/, '').length;
  if (resolved(node.value) === '' || URL.canParse(node.value)) return [];
  return [pathReference(node, start, end, base)];
}

export function sourceReferences(dialect: SourceDialect, local: LocalSource): Reference[] {
  const { node, base, target } = local;
  if (base === '' || dialect.pluginRoot !== 'bare-names') return referenceFrom(node, base);
  // A bare name reaches only the folders right under pluginRoot.
  const textAfter: Reference['textAfter'] = (moved) => {
    const path = moved(target);
    return inJson(parentOf(path) === moved(base) ? nameOf(path) : `./${path}`);
  };
  return [{ kind: 'path', target, spot: within(node, 0, node.value.length), at: node, textAfter }];
}

export function catalogReferences(
  folder: Folder,
  dialect: CatalogDialect,
  source: Source,
): Reference[] {
  const catalog = objectIn(source);
  if (!catalog) return [];
  const inEntries = entriesOf(catalog).flatMap((entry) => {
    const local = localSourceOf(folder, dialect, catalog, entry);
    if (!local) return [];
    const declared = declaredIn(entry).flatMap((node) => referenceFrom(node, local.target));
    const scripts = dialect.hooks ? entryHookReferences(dialect.hooks, entry, local.target) : [];
    return [...sourceReferences(dialect, local), ...declared, ...scripts];
  });
  const pluginRoot = pluginRootOf(catalog);
  return [...(pluginRoot ? referenceFrom(pluginRoot, '') : []), ...inEntries];
}

const IN_JSON = { encode: inJson, rest: /^[^"\s]*/ };

export function suggestPaths(cursor: Cursor, dialect: SourceDialect): Suggestion[] {
  const open = stringAtCursor(cursor);
  if (!open) return [];
  const { folder } = cursor;
  const { root: catalog, node, typed } = open;
  const pathsFrom = (base: string): Suggestion[] => {
    const all = pathSuggestions(folder, base, typed, IN_JSON);
    if (textOf(typed).includes('/')) return all;
    return all.map((each) => ({ ...each, text: `./${each.text}` }));
  };
  const isFolder = ({ kind }: Suggestion): boolean => kind === 'folder';

  if (node === pluginRootOf(catalog)) return pathsFrom('').filter(isFolder);
  for (const entry of entriesOf(catalog)) {
    if (node === pathNodeOf(entry))
      return pathsFrom(baseOf(dialect, catalog, './')).filter(isFolder);
    if (!declaredIn(entry).includes(node)) continue;
    const root = localSourceOf(folder, dialect, catalog, entry)?.meant;
    return root === undefined ? [] : pathsFrom(root);
  }
  return [];
}
