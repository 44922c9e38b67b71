import type { ClientTrial, TrialReport, TriedServer } from '../../spec/trial';

export function isLost({ status, forOthers }: TriedServer): boolean {
  return status === 'failed' || (status === 'skipped' && !forOthers);
}

export function isWhole({ loads, lacks, servers }: ClientTrial): boolean {
  return loads === true && lacks.length === 0 && !servers?.some(isLost);
}

export function trialExitCode(report: TrialReport): 0 | 1 | 2 {
  const trials = Object.values(report.clients);
  if (trials.some(({ loads }) => loads === null)) return 2;
  return trials.every(isWhole) ? 0 : 1;
}
