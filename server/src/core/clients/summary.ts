import { count, listed } from '../text/words';
import { type Fate, isLoaded, type Prediction } from './predict';

/** A client's prediction in a few words, to follow the client's name. */
export function clientSummary({ loads, skills, servers }: Prediction): string {
  if (loads === null) return 'unknown';
  if (!loads) return 'loads nothing';
  const all = [...skills, ...servers];
  const share = (fates: Fate[], noun: string): string[] => {
    const loaded = fates.filter(isLoaded).length;
    return fates.length === 0
      ? []
      : [(loaded < fates.length ? `${loaded} of ` : '') + count(fates.length, noun)];
  };
  const tally = (outcome: string, words: string): string => {
    const many = all.filter((fate) => fate.outcome === outcome).length;
    return many > 0 ? `; ${many} ${words}` : '';
  };
  return `loads ${listed([...share(skills, 'skill'), ...share(servers, 'server')]) || 'the manifest'}${tally('harmed', 'in part')}${tally('unknown', 'unknown')}`;
}
