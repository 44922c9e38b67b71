import compare from 'semver/functions/compare';
import valid from 'semver/functions/valid';

const SEMVER = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$/;

/** A version that may have a leading v, leading zeros or too few numbers. */
const LOOSE_VERSION = /^\s*v?(\d{1,9})(?:\.(\d{1,9}))?(?:\.(\d{1,9}))?([-+][\w.+-]+)?\s*$/i;

export const isSemver = (written: string): boolean => SEMVER.test(written);

export function meantVersion(written: string): string | undefined {
  const match = LOOSE_VERSION.exec(written);
  if (!match) return undefined;
  const [, major, minor = '0', patch = '0', suffix = ''] = match;
  const version = [major, minor, patch].map(Number).join('.') + suffix;
  return isSemver(version) ? version : undefined;
}

/** Without a dot after its first number, it may as well be a date or a commit. */
function comparable(written: string): string | null {
  return /^\s*v?\d+\./i.test(written) ? valid(meantVersion(written)) : null;
}

const buildOf = (written: string): string | undefined => written.split('+')[1];

/** Below zero when `a` is the lower. Nothing when the two have no order. */
export function compareVersions(a: string, b: string): number | undefined {
  if (a === b) return 0;
  const first = comparable(a);
  const second = comparable(b);
  if (first === null || second === null) return undefined;
  const order = compare(first, second);
  // Two builds of one version are not the same, yet neither is the later.
  return order === 0 && buildOf(a) !== buildOf(b) ? undefined : order;
}

/** The version that no other exceeds, in its best spelling. Nothing when the order does not tell. */
export function highestVersion(versions: readonly string[]): string | undefined {
  const distinct = [...new Set(versions)];
  const highest = distinct.filter((version) =>
    distinct.every((other) => (compareVersions(version, other) ?? -1) >= 0),
  );
  return highest.find(isSemver) ?? highest[0];
}
