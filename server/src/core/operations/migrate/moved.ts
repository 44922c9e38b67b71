import { afterMoves, type Move } from '../../edits/moves';
import type { Folder } from '../../files/folder';
import { upFrom } from '../../text/paths';

/** Moves that happen together. None is inside another. */
export class Moved {
  private readonly byOrigin = new Map<string, Move>();

  constructor(moves: readonly Move[] = []) {
    for (const move of moves) this.add(move);
  }

  add(move: Move): void {
    this.byOrigin.set(move.from, move);
  }

  get moves(): Move[] {
    return [...this.byOrigin.values()];
  }

  /** The move that takes a path along. */
  moveOf(path: string): Move | undefined {
    const origin = upFrom(path).find((each) => this.byOrigin.has(each));
    return origin === undefined ? undefined : this.byOrigin.get(origin);
  }

  placeOf(path: string): string {
    const move = this.moveOf(path);
    return move ? afterMoves(path, [move]) : path;
  }
}

export interface Link {
  path: string;
  /** Where it leads. Nothing when that is outside the plugin. */
  real?: string;
}

export function linksIn(folder: Folder): Link[] {
  const paths = folder.walk('').filter(([, kind]) => kind === 'link');
  return paths.map(([path]) => {
    const place = folder.locate(path);
    return { path, real: 'real' in place ? place.real : undefined };
  });
}

/** A symbolic link that leads to a file, and would lead to another once that file is replaced. */
export function linkTo(folder: Folder, file: string): string | undefined {
  return linksIn(folder).find(({ real }) => real === file)?.path;
}
