import type { PluginCheck } from '../engine/check';
import type { Format } from '../engine/component';
import type { Finding, Scope } from '../engine/finding';
import { byName, dependsOn, isMember, type Members, membersBy, type Part } from '../engine/verdict';
import { basisOf, type Fact, factFor, isAboutSkills, type Outcome, type Profile } from './profile';
import { formatsReadBy, minds } from './readers';
import { looksAt } from './skill-homes';

/** What becomes of one part in one client, and the finding that decides it. */
export interface Fate {
  part: Part;
  outcome: Outcome;
  finding?: Finding;
  fact?: Fact;
}

export interface Prediction extends Members<Fate> {
  /** Null where there is no evidence. */
  loads: boolean | null;
  /** Losses that belong to the plugin as a whole. */
  others: Fate[];
}

const WORST_FIRST: Outcome[] = ['lost', 'unknown', 'no-servers', 'harmed', 'loads'];

function worst(fates: Fate[]): Fate | undefined {
  const rankOf = ({ outcome }: Fate): number => WORST_FIRST.indexOf(outcome);
  return fates.toSorted((a, b) => rankOf(a) - rankOf(b))[0];
}

function fateBy(profile: Profile, format: Format, part: Part, finding: Finding): Fate {
  const fact = factFor(profile, format, part.scope, finding);
  if (fact) return { part, finding, fact, outcome: fact.outcome };
  if (!finding.effect) return { part, finding, outcome: 'loads' };
  const isItsOwn = format === profile.format || format === profile.extension;
  return { part, finding, outcome: isItsOwn && !isAboutSkills(part.scope) ? 'lost' : 'unknown' };
}

/** What becomes of a part by its own findings alone. */
function ownFate(profile: Profile, format: Format, part: Part): Fate {
  const fates = part.findings.map((finding) => fateBy(profile, format, part, finding));
  const telling = fates.filter(({ outcome, finding }) => outcome !== 'loads' || finding?.effect);
  return worst(telling) ?? { part, outcome: 'loads' };
}

export const isLoaded = ({ outcome }: Fate): boolean => outcome !== 'lost' && outcome !== 'unknown';

/** A member's fate, once the outer parts that take it along are counted. */
function withInherited(own: Fate, outer: Fate[]): Fate {
  const { part } = own;
  const inherited: Fate[] = [];
  for (const fate of outer) {
    if (!dependsOn(part, fate.part)) continue;
    if (!isLoaded(fate)) inherited.push(fate);
    else if (fate.outcome === 'no-servers' && part.scope === 'server')
      inherited.push({ ...fate, outcome: 'lost' });
  }
  return { ...(worst([own, ...inherited]) ?? own), part };
}

/** What a client that loads other files loses by the portable ones: their servers, or its install. */
function portableLosses(profile: Profile, check: PluginCheck): Fate[] {
  if (!profile.native || check.format.kind !== 'portable') return [];
  const servers = check.serverParts().filter(({ scope }) => scope === 'server');
  const manifests = minds(profile, check, 'manifest') ? check.partsIn(['manifest']) : [];
  return [...manifests, ...servers].flatMap((part) => {
    const fates = part.findings.map((finding) => fateBy(profile, check.format, part, finding));
    return fates.find(({ fact }) => fact?.outcome === 'lost') ?? [];
  });
}

/** A part that stops the install costs the manifest, and with it everything else. */
function withInstallStopped(fates: Fate[]): Fate[] {
  const stop = fates.find(({ fact }) => fact?.stopsInstall);
  if (!stop) return fates;
  const isSparedManifest = (fate: Fate): boolean =>
    fate.part.scope === 'manifest' && isLoaded(fate);
  return fates.map((fate) => (isSparedManifest(fate) ? { ...stop, part: fate.part } : fate));
}

/** What a real client loads, from the same findings as the format's own verdict. `isInstalled` takes the install as done. */
export function predict(
  profile: Profile,
  check: PluginCheck,
  { isInstalled = false } = {},
): Prediction {
  const formats = formatsReadBy(profile, check);
  if (formats.length === 0) return { loads: null, ...membersBy<Fate>(() => []), others: [] };
  const read = formats.flatMap((format) =>
    check
      .parts(format)
      .filter(({ file }) => looksAt(profile, format, file))
      .map((part) => ownFate(profile, format, part)),
  );
  const all = [...portableLosses(profile, check), ...read];
  const fates = isInstalled ? all : withInstallStopped(all);
  const others = fates.filter(({ part, outcome }) => !isMember(part) && outcome !== 'loads');
  const fatesIn = (scope: Scope): Fate[] =>
    fates
      .filter(({ part }) => part.scope === scope)
      .sort((a, b) => byName(a.part, b.part))
      .map((own) => withInherited(own, others));
  const manifest = others.find(({ part }) => part.scope === 'manifest');
  return {
    loads: manifest?.outcome === 'unknown' ? null : manifest?.outcome !== 'lost',
    ...membersBy(fatesIn),
    others,
  };
}

/** A sentence on what a client does about a finding, when it loses something by it. */
export function lossIn(
  profile: Profile,
  format: Format,
  scope: Scope,
  finding: Finding,
): string | undefined {
  const fact = factFor(profile, format, scope, finding);
  if (!fact?.does) return undefined;
  const evidence =
    basisOf(profile, fact) === 'ran' ? `ran ${profile.version}` : 'read in its source';
  return `${profile.name} ${fact.does} (${evidence}).`;
}

/** Whether a client is known to load a skill despite a fault that the finding blames. */
export function tolerates(profile: Profile, format: Format, part: Part, finding: Finding): boolean {
  if (part.scope !== 'skill') return false;
  const isHarmless = factFor(profile, format, part.scope, finding)?.outcome === 'loads';
  return isHarmless && isLoaded(ownFate(profile, format, part));
}
