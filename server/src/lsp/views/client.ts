// One client's row under Works in.
import { type Fate, predict } from '../../core/clients/predict';
import { basisOf, type Profile } from '../../core/clients/profile';
import { clientSummary } from '../../core/clients/summary';
import type { PluginCheck } from '../../core/engine/check';
import { oneLine } from '../../core/text/words';
import type { ClientView } from '../../protocol';
import { placeOf } from './place';

function reasonOf(profile: Profile, { outcome, finding, fact }: Fate): string {
  if (outcome === 'unknown')
    return `Unknown: there is no evidence of what ${profile.name} does here. ${finding?.message}`;
  const evidence = basisOf(profile, fact) === 'ran' ? 'seen by running it' : 'read in its source';
  return `${profile.name} ${fact?.does} (${evidence}). ${finding?.message}`;
}

function briefOf({ outcome, fact, finding }: Fate): string {
  const does = outcome === 'unknown' ? 'unknown' : fact?.does;
  return `${does} · ${finding?.message}`;
}

function nameOf({ part, finding }: Fate): string {
  const isNamed = part.scope === 'skill' || part.scope === 'server';
  return oneLine(isNamed ? part.name : (finding ?? part).file);
}

/** What follows from a fault of the whole is listed once, under that fault. */
const isOwnLoss = ({ outcome, part, finding }: Fate): boolean =>
  outcome !== 'loads' && finding !== undefined && part.findings.includes(finding);

function stateOf(loads: boolean | null, losses: ClientView['losses']): ClientView['state'] {
  if (loads === false) return 'nothing';
  if (loads && losses.some(({ unknown }) => !unknown)) return 'partial';
  return losses.length > 0 ? 'unknown' : 'whole';
}

function evidenceOf({ version, basis, date, native }: Profile): string {
  const how = basis === 'ran' ? 'run' : 'source read';
  const reach = native ? '. It reads native files only' : '';
  return `${version}, ${how} on ${date}${reach}`;
}

export function clientView(root: string, profile: Profile, check: PluginCheck): ClientView {
  const prediction = predict(profile, check);
  const { loads, skills, servers, others } = prediction;
  const own = [...skills, ...servers].filter(isOwnLoss);
  const losses = [...others, ...own].map((fate) => ({
    name: nameOf(fate),
    place: placeOf(root, fate.finding ?? fate.part),
    lost: reasonOf(profile, fate),
    brief: briefOf(fate),
    unknown: fate.outcome === 'unknown',
  }));
  return {
    name: profile.name,
    summary: clientSummary(prediction),
    evidence: evidenceOf(profile),
    state: stateOf(loads, losses),
    losses,
  };
}
