import path from 'node:path';
import { mask } from '../../core/secrets/masking';
import { count, listed, oneLine } from '../../core/text/words';
import type { Report } from '../../protocol';
import type { Comparison, Difference } from './differences';

const spellingOf = ({ file, range }: Difference['at']): string =>
  oneLine(`${file}:${range.start.line + 1}`);

function causeLines({ cause }: Difference): string[] {
  return cause ? [`    ${spellingOf(cause)}: ${oneLine(cause.message)} (${cause.rule})`] : [];
}

function section(title: string, differences: Difference[]): string[] {
  if (differences.length === 0) return [];
  const lines = differences.flatMap((difference) => [
    `  ${spellingOf(difference.at)}  ${oneLine(mask(difference.what, 'name'))}`,
    ...difference.details.map((detail) => `    ${oneLine(detail)}`),
    ...causeLines(difference),
  ]);
  return [[title, ...lines].join('\n')];
}

function headlineOf(differences: number, uncompared: number): string {
  if (differences > 0)
    return `As installed: ${count(differences, 'difference')} from the working folder.`;
  if (uncompared > 0)
    return `As installed: no difference found, but ${count(uncompared, 'server')} could not be compared.`;
  return 'As installed: nothing differs from the working folder.';
}

export function comparisonReport(root: string, comparison: Comparison): Report {
  const { servers, parts, findings, uncompared, alike } = comparison;
  const differences = [...servers, ...parts, ...findings];
  const same =
    alike.length > 0 ? [`The same in both: ${oneLine(mask(listed(alike), 'name'))}`] : [];
  const paragraphs = [
    headlineOf(differences.length, uncompared.length),
    ...section('Servers', servers),
    ...section('Parts', parts),
    ...section('Findings that only "check --as-installed" has', findings),
    ...section('Not compared', uncompared),
    ...same,
    'As installed means only what git tracks, with its modes and links, and a fresh data folder.',
  ];
  const named = [...differences, ...uncompared].flatMap(({ at, cause }) =>
    cause ? [at, cause] : [at],
  );
  return {
    text: `${paragraphs.join('\n\n')}\n`,
    places: named.map((at) => ({
      text: spellingOf(at),
      path: path.join(root, at.file),
      line: at.range.start.line + 1,
    })),
  };
}
