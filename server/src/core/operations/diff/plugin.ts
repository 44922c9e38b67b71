// Compares one plugin with what it was, for each of its clients.
import type { Profile } from '../../clients/profile';
import { PROFILES } from '../../clients/profiles';
import { clientsOf, formatsReadBy } from '../../clients/readers';
import type { PluginCheck } from '../../engine/check';
import type { Part } from '../../engine/verdict';
import { mask } from '../../secrets/masking';
import { compareVersions } from '../../text/versions';
import { Content, type IsTouched } from './content';
import { type Holding, holdingOf, NOTHING } from './holding';
import type { ClientDiff, Identity, Pair, PluginDiff, VersionWarning } from './model';
import { compareParts } from './parts';

/** A plugin or a set of skills at one time. */
export interface Checked {
  /** As it is shown. */
  root: string;
  check: PluginCheck;
  /** The clients that pluglens.json names. */
  clients?: readonly Profile[];
}

export function identityOf({ root, check }: Checked): Identity {
  const manifest = check.partsIn(['manifest']).find(({ scope }) => scope === 'manifest');
  const version = manifest?.manifest?.version;
  return {
    root: mask(root, 'name'),
    name: mask(manifest?.name ?? '', 'name'),
    format: check.format.kind === 'skills' ? 'skills' : check.format.id,
    version: version ? mask(version, 'name') : null,
  };
}

/** An Agent Plugin and loose skills are also for every client that reads them as they are. */
function audienceOf({ check, clients }: Checked): readonly Profile[] {
  if (clients || check.format.kind === 'native') return clientsOf(check, clients);
  const readers = PROFILES.filter((each) => formatsReadBy(each, check).includes(check.format));
  return [...readers, ...clientsOf(check)];
}

function both<T, R>({ before, after }: Pair<T>, pick: (side: T) => R): Pair<R> {
  return { before: pick(before), after: pick(after) };
}

function tokensOf(
  { loaded }: Holding,
  cost: keyof Omit<NonNullable<Part['skill']>, 'description'>,
): number {
  return loaded.reduce((total, { skill }) => total + (skill?.[cost] ?? 0), 0);
}

function warningOf(holdings: Pair<Holding>, content: Content): VersionWarning | null {
  const { before, after } = both(holdings, ({ version }) => version);
  if (!before || !after) return null;
  const source = after.source;
  const order = compareVersions(after.value, before.value) ?? 0;
  if (order < 0) return { kind: 'lowered', source, files: [] };
  if (after.value !== before.value) return null;
  const files = content.changedFor(holdings);
  if (files.length === 0 && holdings.before.declared === holdings.after.declared) return null;
  return { kind: 'unchanged', source, files: files.map((file) => mask(file, 'name')) };
}

function compareClient(holdings: Pair<Holding>, content?: Content): ClientDiff {
  const { before, after } = holdings;
  const isRewritten = (parts: Pair<Part>): boolean => content?.isRewritten(parts) ?? false;
  // Without evidence for one of the two, nothing can be called gained or lost.
  const isKnown = before.isKnown && after.isKnown;
  const counted = isKnown ? holdings : { before: NOTHING, after: NOTHING };
  return {
    loads: both(holdings, ({ loads }) => loads),
    reason: after.reason,
    version: both(holdings, ({ version }) => (version ? mask(version.value, 'name') : null)),
    changes: compareParts(
      both(counted, ({ fates }) => fates),
      isRewritten,
    ),
    tokens: {
      startup: both(counted, (holding) => tokensOf(holding, 'startupTokens')),
      onDemand: both(counted, (holding) => tokensOf(holding, 'bodyTokens')),
    },
    warning: content ? warningOf(holdings, content) : null,
  };
}

const differs = <T>({ before, after }: Pair<T>): boolean => before !== after;

function isTelling({ loads, version, changes, warning }: ClientDiff): boolean {
  return differs(loads) || differs(version) || changes.length > 0 || warning !== null;
}

/** Nothing when users would notice no difference. */
export function comparePlugin(
  sides: Pair<Checked | undefined>,
  isTouched: IsTouched,
): PluginDiff | undefined {
  const { before, after } = sides;
  const content =
    before && after && new Content({ before: before.check, after: after.check }, isTouched);
  const audience = [before, after].flatMap((side) => (side ? audienceOf(side) : []));
  const clients: PluginDiff['clients'] = {};
  for (const profile of PROFILES.filter((each) => audience.includes(each))) {
    const holdings = both(sides, (side) => (side ? holdingOf(profile, side.check) : NOTHING));
    const client = compareClient(holdings, content);
    if (isTelling(client)) clients[profile.id] = client;
  }
  const identities = both(sides, (side) => (side ? identityOf(side) : null));
  const isSame = !differs(both(identities, (identity) => JSON.stringify(identity)));
  return isSame && Object.keys(clients).length === 0 ? undefined : { ...identities, clients };
}
