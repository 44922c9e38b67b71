import type { Fix } from '../../edits/change';
import type { Finding } from '../../engine/finding';

const isFreedBySafeFix = ({ effect, fixes }: Finding): boolean =>
  effect !== null && fixes.some(({ safety }) => safety === 'safe');

const asUnsafe = (fix: Fix): Fix => (fix.safety === 'safe' ? { ...fix, safety: 'unsafe' } : fix);

/** A fix that lets a server start is the author's call, however plain the fix. */
export function guardLaunch(findings: Finding[], hasServers: () => boolean): Finding[] {
  if (!findings.some(isFreedBySafeFix) || !hasServers()) return findings;
  return findings.map((finding) => {
    if (!isFreedBySafeFix(finding)) return finding;
    return { ...finding, fixes: finding.fixes.map(asUnsafe) };
  });
}
