import type { Relocation } from '../edits/moves';
import type { Spot } from '../text/source';

/** A path that one of a plugin's files names. Rules, go to file, rename and move all work from these. */
export interface Reference {
  /** A Markdown link may be a sample that names nothing. A path is meant. A mention stands in free text. */
  kind: 'link' | 'path' | 'mention';
  /** Relative to the plugin's root. It starts with `..` when it leaves it. */
  target: string;
  /** The path's own text. */
  spot: Spot;
  /** Where a finding about it stands. */
  at: Spot;
  /** The text that belongs at `spot` once every path is where `moved` says. */
  textAfter(moved: Relocation): string;
  /** Whether it may as well mean a file of the user's project. Then it is left as written. */
  isDoubtful?(moved: Relocation): boolean;
}

/** Lets a costly parser be skipped for a file in which nothing can be wanted. */
export type Wanted<R = Reference> = (reference: R) => boolean;
