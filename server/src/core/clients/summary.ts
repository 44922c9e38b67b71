import { count, listed } from '../text/words';
import { type Fate, isLoaded, type Prediction } from './predict';

/** "3 skills", or "2 of 3 skills" when not all of them load. */
function loadedShare(fates: Fate[], noun: string): string {
  const loaded = fates.filter(isLoaded).length;
  const total = count(fates.length, noun);
  return loaded < fates.length ? `${loaded} of ${total}` : total;
}

/** A client's prediction in a few words, to follow the client's name. */
export function clientSummary({ loads, skills, servers }: Prediction): string {
  if (loads === null) return 'unknown';
  if (!loads) return 'loads nothing';

  const shares: string[] = [];
  if (skills.length > 0) shares.push(loadedShare(skills, 'skill'));
  if (servers.length > 0) shares.push(loadedShare(servers, 'server'));
  if (shares.length === 0) return 'loads the manifest';

  const fates = [...skills, ...servers];
  const harmed = fates.filter(({ outcome }) => outcome === 'harmed').length;
  const unknown = fates.filter(({ outcome }) => outcome === 'unknown').length;
  const clauses = [`loads ${listed(shares)}`];
  if (harmed > 0) clauses.push(`${harmed} in part`);
  if (unknown > 0) clauses.push(`${unknown} unknown`);
  return clauses.join('; ');
}
