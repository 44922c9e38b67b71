// What one client's users have of a plugin, at one time.
import { type Fate, isLoaded, predict } from '../../clients/predict';
import type { Profile } from '../../clients/profile';
import { formatsReadBy } from '../../clients/readers';
import type { PluginCheck } from '../../engine/check';
import type { Listing } from '../../engine/component';
import { MEMBERS, type Part } from '../../engine/verdict';
import { CATALOG_FORMATS } from '../../formats/catalogs/catalog-formats';
import { claudeCodeFormat } from '../../formats/claude-code';
import { COMPONENT_FIELDS } from '../../formats/native/native-format';
import { entryKey } from '../../spec/server-entry';
import { reasonOf } from './parts';

export interface SeenVersion {
  value: string;
  source: string | null;
}

export interface Holding {
  loads: boolean | null;
  reason: string | null;
  /** False when there is no evidence of which files the client reads. */
  isKnown: boolean;
  fates: Fate[];
  /** Its manifest, and the members that load. */
  loaded: Part[];
  /** Where it finds content that has no parts here, such as rules. */
  places: string[];
  /** The components that its catalog entry declares, as one text. */
  declared: string;
  version?: SeenVersion;
}

/** By the format's id. What a manifest names is found by its references. */
const USUAL_PLACES: Record<string, string[]> = {
  'claude-code': ['output-styles', '.lsp.json'],
  codex: ['.app.json'],
  copilot: ['rules', 'lsp.json', '.github/lsp.json'],
  'com.github.copilot': ['com.github.copilot/rules', 'com.github.copilot/lsp.json'],
  cursor: ['rules'],
  gemini: ['GEMINI.md'],
};

/** Of a plugin that is not there. */
export const NOTHING: Holding = {
  loads: false,
  reason: null,
  isKnown: true,
  fates: [],
  loaded: [],
  places: [],
  declared: '',
};

/** A client that has catalogs also reads Claude Code's. */
function entryFor({ format }: Profile, { site }: PluginCheck): Listing['entry'] | undefined {
  if (!CATALOG_FORMATS.some(({ client }) => client === format)) return undefined;
  const own = site.listings.find((listing) => listing.format === format?.id);
  return (own ?? site.listings.find((listing) => listing.format === claudeCodeFormat.id))?.entry;
}

function declaredIn({ format }: Profile, { site }: PluginCheck): string {
  const listing = site.listings.find((each) => each.format === format?.id);
  const entry = format?.entryPaths ? listing?.entry : undefined;
  return entryKey(COMPONENT_FIELDS.map((name) => entry?.[name]));
}

/** The manifest's version goes before the catalog's. */
function versionSeen(
  profile: Profile,
  check: PluginCheck,
  manifest?: Part,
): SeenVersion | undefined {
  if (manifest?.manifest?.version)
    return { value: manifest.manifest.version, source: manifest.file };
  const value = entryFor(profile, check)?.version;
  return typeof value === 'string' && value ? { value, source: null } : undefined;
}

export function holdingOf(profile: Profile, check: PluginCheck): Holding {
  const formats = formatsReadBy(profile, check);
  const [format] = formats;
  if (!format) return { ...NOTHING, loads: null, isKnown: false };
  const prediction = predict(profile, check);
  const lists = Object.keys(MEMBERS) as (keyof typeof MEMBERS)[];
  const { folder } = check.context();
  // What git ignores is the author's own, and reaches no user.
  const fates = lists
    .flatMap((list) => prediction[list])
    .filter(({ part }) => !folder.isFileIgnored(part.file));
  const manifests = check.partsIn(['manifest'], format).filter(({ scope }) => scope === 'manifest');
  const refusal = prediction.others.find(
    (fate) => fate.part.scope === 'manifest' && !isLoaded(fate),
  );
  return {
    loads: prediction.loads,
    reason: refusal ? reasonOf(refusal) : null,
    isKnown: true,
    fates,
    loaded: [...manifests, ...fates.filter(isLoaded).map(({ part }) => part)],
    places: formats.flatMap(({ id }) => USUAL_PLACES[id] ?? []),
    declared: declaredIn(profile, check),
    version: versionSeen(profile, check, manifests[0]),
  };
}
