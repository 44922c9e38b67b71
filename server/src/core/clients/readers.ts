// Which clients a folder is for, and which of its formats each one reads.
import type { PluginCheck } from '../engine/check';
import type { Format } from '../engine/component';
import { catalogReadBy } from '../formats/catalogs/catalog-formats';
import type { Scope } from '../engine/finding';
import { Folder } from '../files/folder';
import { Failure } from '../text/failure';
import type { Profile } from './profile';
import { PROFILES } from './profiles';

/** Empty where there is no evidence of what the client reads. */
export function formatsReadBy(profile: Profile, check: PluginCheck): Format[] {
  const { format, site } = check;
  if (profile.unknownElsewhere) {
    return format.kind === 'native' ? site.formats.filter((each) => each === profile.format) : [];
  }
  if (format.kind === 'catalog') {
    const read = profile.format && catalogReadBy(profile.format, format, check.context().folder);
    return read ? [read] : [];
  }
  if (format.kind === 'skills') return [format];
  if (format.kind === 'portable' && !profile.native)
    return profile.extension ? [format, profile.extension] : [format];
  return profile.format ? [profile.format] : [];
}

/** Whether a client's facts on a portable part count. Its own manifest keeps it from looking at plugin.json. */
export function minds({ native, format }: Profile, { files }: PluginCheck, scope: Scope): boolean {
  if (!native || scope !== 'manifest') return true;
  const folder = new Folder(files);
  return !format?.manifests.some((file) => folder.locate(file).kind === 'file');
}

function hasNamespace(check: PluginCheck, { id }: Format): boolean {
  if (check.format.kind !== 'portable') return false;
  const [manifest] = check.partsIn(['manifest']);
  if (manifest?.manifest?.namespaces?.includes(id)) return true;
  const listing = check.files.list('');
  return !(listing instanceof Failure) && listing.has(id);
}

function isImplied({ format, extension }: Profile, check: PluginCheck): boolean {
  const { formats, listings } = check.site;
  if (format && formats.includes(format)) return true;
  if (listings.some((listing) => listing.format === format?.id)) return true;
  return extension !== undefined && hasNamespace(check, extension);
}

/** The clients that were named, or else those whose manifest, namespace or catalog entry the plugin has. */
export function clientsOf(check: PluginCheck, named?: readonly Profile[]): readonly Profile[] {
  return named ?? PROFILES.filter((profile) => isImplied(profile, check));
}

/** The formats in which findings are looked for, the folder's own first. */
export function formatsInPlay(check: PluginCheck, clients: readonly Profile[]): Format[] {
  const { format: first, site } = check;
  const isWanted = (format: Format): boolean =>
    first.kind !== 'portable' || format === first || clients.some((each) => each.format === format);
  const read = clients.flatMap((profile) => formatsReadBy(profile, check));
  return [...new Set([...site.formats.filter(isWanted), ...read])];
}
