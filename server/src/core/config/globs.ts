import picomatch from 'picomatch';

type Matcher = (path: string) => boolean;

/** The words that every path must hold to match a glob. */
function plainPartsOf(glob: string): string[] {
  if (/^!|[|\\"]/.test(glob)) return [];
  const withoutGroups = glob.replace(/[[{(].*/s, '*');
  return withoutGroups.match(/[\p{L}\p{N}_-]+/gu) ?? [];
}

/** Compiling and trying a glob is slow, so it waits for a path that could match. */
function matcherOf(glob: string): Matcher {
  const plainParts = plainPartsOf(glob);
  let compiled: Matcher | undefined;
  return (path) => {
    if (!plainParts.every((part) => path.includes(part))) return false;
    compiled ??= picomatch([glob, `${glob}/**`], { dot: true });
    return compiled(path);
  };
}

/** A glob also covers everything below a folder that it matches. */
export function anyOf(globs: string[]): Matcher {
  const matchers = globs.map(matcherOf);
  return (path) => matchers.some((matches) => matches(path));
}
