import { MEMBERS } from '../engine/verdict';
import { listed, shareOf } from '../text/words';
import { type Fate, isLoaded, type Prediction } from './predict';

/** A client's prediction in a few words, to follow the client's name. */
export function clientSummary(prediction: Prediction): string {
  if (prediction.loads === null) return 'unknown';
  if (!prediction.loads) return 'loads nothing';
  const lists = Object.entries(MEMBERS).map(([list, noun]) => ({
    noun,
    fates: prediction[list as keyof typeof MEMBERS],
  }));
  const shares = lists
    .filter(({ fates }) => fates.length > 0)
    .map(({ fates, noun }) => shareOf(fates.filter(isLoaded).length, fates.length, noun));
  const all = lists.flatMap(({ fates }) => fates);
  const tally = (outcome: Fate['outcome'], words: string): string => {
    const many = all.filter((fate) => fate.outcome === outcome).length;
    return many > 0 ? `; ${many} ${words}` : '';
  };
  const loaded = listed(shares) || 'the manifest';
  return `loads ${loaded}${tally('harmed', 'in part')}${tally('unknown', 'unknown')}`;
}
