// One client's row under Works in.
import { type Fate, isLoaded, type Prediction } from '../../core/clients/predict';
import { basisOf, type Profile } from '../../core/clients/profile';
import { clientSummary } from '../../core/clients/summary';
import { type Reporting, reportedLive } from '../../core/config/reported';
import { BOUNDARIES } from '../../core/engine/finding';
import { isMember, MEMBERS, type Verdict } from '../../core/engine/verdict';
import { stoppingAmong } from '../../core/operations/trial/causes';
import { count, oneLine } from '../../core/text/words';
import type { ClientView } from '../../protocol';
import { placeOf } from './place';

export interface Reader {
  profile: Profile;
  prediction: Prediction;
  /** The plugin is written for it: in its own format, or in the portable one that it reads. */
  isMeant: boolean;
}

/** An error in the client's own format has no fact. It costs the part that it is found in. */
const deedOf = ({ fact, part }: Fate): string => fact?.does ?? BOUNDARIES[part.scope].own;

function reasonOf(profile: Profile, fate: Fate): string {
  const { outcome, finding, fact } = fate;
  if (outcome === 'unknown')
    return `Unknown: there is no evidence of what ${profile.name} does here. ${finding?.message}`;
  const evidence = basisOf(profile, fact) === 'ran' ? 'seen by running it' : 'read in its source';
  return `${profile.name} ${deedOf(fate)} (${evidence}). ${finding?.message}`;
}

function briefOf(fate: Fate): string {
  const does = fate.outcome === 'unknown' ? 'unknown' : deedOf(fate);
  return `${does} · ${fate.finding?.message}`;
}

function nameOf({ part, finding }: Fate): string {
  const isNamed = isMember(part) && part.name !== '';
  return oneLine(isNamed ? part.name : (finding ?? part).file);
}

/** What follows from a fault of the whole is listed once, under that fault. */
const isOwnLoss = ({ outcome, part, finding }: Fate): boolean =>
  outcome !== 'loads' && finding !== undefined && part.findings.includes(finding);

/** The kinds of part that load in the plugin's own format, and of which this client finds none. */
function unfound(
  root: string,
  { profile, prediction }: Reader,
  own: Verdict,
): ClientView['losses'] {
  if (!prediction.loads) return [];
  return (['agents', 'commands', 'hooks'] as const).flatMap((list) => {
    const [first] = own[list];
    if (!first || prediction[list].length > 0) return [];
    const brief = `does not find the plugin's ${count(own[list].length, MEMBERS[list])}`;
    const lost = `${profile.name} ${brief}.`;
    return { name: list, place: placeOf(root, first), lost, brief, unknown: false };
  });
}

/** The servers or hooks that a client lists, though a warning says that they fail for users. */
function doubtsAbout(root: string, fates: Fate[], settings: Reporting): ClientView['losses'] {
  return fates.filter(isLoaded).flatMap((fate) => {
    // What a finding with an effect costs is in the prediction already.
    const warnings = reportedLive([fate.part], settings).filter(
      ({ severity, effect }) => severity !== 'info' && !effect,
    );
    const finding = stoppingAmong(warnings);
    if (!finding) return [];
    if (isOwnLoss(fate) && fate.finding?.rule === finding.rule) return [];
    return {
      name: nameOf(fate),
      place: placeOf(root, finding),
      lost: `It is loaded, but may not start for users. ${finding.message}`,
      brief: `may not start · ${finding.message}`,
      unknown: false,
    };
  });
}

const doubtNote = ({ length }: ClientView['losses'], noun: string): string =>
  length > 0 ? `; ${count(length, noun)} may not start` : '';

function stateOf(loads: boolean | null, losses: ClientView['losses']): ClientView['state'] {
  if (loads === false) return 'nothing';
  if (loads === null) return 'unknown';
  if (losses.some(({ unknown }) => !unknown)) return 'partial';
  return losses.length > 0 ? 'unknown' : 'whole';
}

function evidenceOf({ version, basis, date, native }: Profile): string {
  const how = basis === 'ran' ? 'run' : 'source read';
  const reach = native ? '. It reads native files only' : '';
  return `${version}, ${how} on ${date}${reach}`;
}

/** A client that reads native files only, and finds no manifest or not every server in them. */
export function needsSync({ profile, prediction }: Reader, verdict: Verdict): boolean {
  if (!profile.native || !verdict.loads) return false;
  const found = prediction.servers.filter(isLoaded).map(({ part }) => part.name);
  return prediction.loads !== true || verdict.servers.some(({ name }) => !found.includes(name));
}

export function clientView(
  root: string,
  reader: Reader,
  verdict: Verdict,
  settings: Reporting,
): ClientView {
  const { profile, prediction, isMeant } = reader;
  const { loads, skills, servers, agents, commands, hooks, others } = prediction;
  const own = [...skills, ...servers, ...agents, ...commands, ...hooks].filter(isOwnLoss);
  const faults = [...others, ...own].map((fate) => ({
    name: nameOf(fate),
    place: placeOf(root, fate.finding ?? fate.part),
    lost: reasonOf(profile, fate),
    brief: briefOf(fate),
    unknown: fate.outcome === 'unknown',
  }));
  const serverDoubts = doubtsAbout(root, servers, settings);
  const hookDoubts = doubtsAbout(root, hooks, settings);
  const notes = doubtNote(serverDoubts, 'server') + doubtNote(hookDoubts, 'hook');
  const losses = [...faults, ...serverDoubts, ...hookDoubts, ...unfound(root, reader, verdict)];
  return {
    name: profile.name,
    summary: clientSummary(prediction) + notes,
    evidence: evidenceOf(profile),
    state: stateOf(loads, losses),
    counts: loads === true || (loads === false && isMeant),
    losses,
  };
}
