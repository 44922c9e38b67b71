import { documents } from '../components/documents';
import { PluginCheck } from '../engine/check';
import type { Format, Listing, Site } from '../engine/component';
import type { Files } from '../files/files';
import { Folder } from '../files/folder';
import { agentPlugins } from './agent-plugins/agent-plugins';
import { codexExtension, copilotExtension } from './agent-plugins/extensions';
import { CATALOG_FORMATS } from './catalogs/catalog-formats';
import { NATIVE_FORMATS } from './native/native-formats';

const EXTENSIONS = [codexExtension, copilotExtension];

export const FORMATS: Format[] = [
  agentPlugins,
  ...EXTENSIONS,
  ...NATIVE_FORMATS,
  ...CATALOG_FORMATS,
];

const plainFiles: Format = {
  id: 'files',
  name: 'Files',
  kind: 'skills',
  manifests: [],
  components: [documents],
};

/** The files of any client may lie in a plugin, and their paths must survive a move. */
export function siteOf(formats: Site['formats'], listings: readonly Listing[] = []): Site {
  const isPlugin = formats[0].kind === 'portable' || formats[0].kind === 'native';
  const clients = isPlugin ? [...EXTENSIONS, ...NATIVE_FORMATS] : [];
  const others = clients.filter((format) => !formats.includes(format));
  return { formats, listings, others: [...others, plainFiles] };
}

/** The native formats whose manifests a folder has. */
export function nativeFormatsIn(files: Files): Format[] {
  const folder = new Folder(files);
  const isThere = (file: string): boolean =>
    folder.locate(file).kind !== 'missing' && !files.ignored(file, 'file');
  return NATIVE_FORMATS.filter(({ manifests }) => manifests.some(isThere));
}

export const portableSite = (files: Files, listings: readonly Listing[] = []): Site =>
  siteOf([agentPlugins, ...nativeFormatsIn(files)], listings);

/** A check of a folder, which is taken for an Agent Plugin unless a site says what it is. */
export function checkOf(files: Files, site = portableSite(files)): PluginCheck {
  return new PluginCheck(files, site);
}
