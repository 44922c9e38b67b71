import type { Reference, Wanted } from '../../engine/reference';
import { type FileLink, linkText, parseLinks, possibleLinks } from '../../syntax/markdown';
import type { Source } from '../../text/source';

export interface LinkReference extends Reference {
  /** The path as written, with escapes undone. */
  written: string;
}

function referenceOf({ source, start, end, target, written }: FileLink): LinkReference {
  const spot = source.spot(start, end);
  return {
    kind: 'link',
    target,
    written,
    spot,
    at: spot,
    textAfter: (moved) => linkText(moved(source.file), moved(target), written),
  };
}

/** Finds a text's links that pass a test. The Markdown parser runs only when a cheap scan finds a candidate. */
export function linkFinder(
  source: Source,
  from = 0,
): (wanted: Wanted<LinkReference>) => LinkReference[] {
  let possible: LinkReference[] | undefined;
  let real: LinkReference[] | undefined;
  return (wanted) => {
    possible ??= possibleLinks(source, from).map(referenceOf);
    if (!possible.some(wanted)) return [];
    real ??= parseLinks(source, from).map(referenceOf);
    return real.filter(wanted);
  };
}
