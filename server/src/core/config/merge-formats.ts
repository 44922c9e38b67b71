// Several formats read the same files. A fault is shown once, by the one that it costs most.
import type { Format } from '../engine/component';
import { type Finding, SEVERITY_RANK } from '../engine/finding';

interface Found {
  format: Format;
  findings: Finding[];
}

const rankOf = ({ findings }: Found): number =>
  Math.min(...findings.map(({ severity }) => SEVERITY_RANK[severity]));

function byFault({ format, findings }: Found): Map<string, Found> {
  const faults = new Map<string, Found>();
  for (const finding of findings) {
    const { line, character } = finding.range.start;
    const key = `${finding.rule} ${line} ${character} ${finding.file}`;
    const fault = faults.get(key) ?? { format, findings: [] };
    fault.findings.push(finding);
    faults.set(key, fault);
  }
  return faults;
}

/** What another client loses by the same fault must not go unsaid. */
function withLoss(winner: Found, loser: Found): Found {
  const loss = loser.findings[0]?.loss;
  const [first, ...rest] = winner.findings;
  if (loss === undefined || !first || first.message.includes(loser.format.name)) return winner;
  return { ...winner, findings: [{ ...first, message: `${first.message} ${loss}` }, ...rest] };
}

export function merged(byFormat: Found[]): Finding[] {
  const faults = new Map<string, Found>();
  for (const [key, found] of byFormat.flatMap((each) => [...byFault(each)])) {
    const earlier = faults.get(key);
    if (!earlier) faults.set(key, found);
    else if (rankOf(found) < rankOf(earlier)) faults.set(key, withLoss(found, earlier));
    else faults.set(key, withLoss(earlier, found));
  }
  return [...faults.values()].flatMap(({ findings }) => findings);
}
