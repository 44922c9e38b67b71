import { folded, isWithin, upFrom } from '../text/paths';

export interface Move {
  from: string;
  to: string;
}

/** Says where a path is after some moves. */
export type Relocation = (path: string) => string;

export function afterMoves(path: string, moves: readonly Move[]): string {
  const move = moves.find(({ from }) => isWithin(path, from));
  return move ? move.to + path.slice(move.from.length) : path;
}

/** A disk that ignores letter case may do nothing for a rename that changes only that, so it takes two. */
export function renamesFor({ from, to }: Move): Move[] {
  if (folded(from) !== folded(to)) return [{ from, to }];
  const between = `${from}.pluglens-${crypto.randomUUID().slice(0, 8)}`;
  return [
    { from, to: between },
    { from: between, to },
  ];
}

/** `afterMoves` for many paths: a path then costs the same however many moves there are. */
export function relocation(moves: readonly Move[]): Relocation {
  const byOrigin = new Map(moves.map((move) => [move.from, move]));
  return (path) => {
    const applying = upFrom(path).flatMap((each) => byOrigin.get(each) ?? []);
    return afterMoves(path, applying);
  };
}

/** Moves that can be made together, since none starts or ends at, in or around a place of another. */
export class IndependentMoves {
  readonly moves: Move[] = [];
  private readonly places = new Set<string>();
  private readonly around = new Set<string>();

  private overlaps(place: string): boolean {
    return this.around.has(place) || upFrom(place).some((each) => this.places.has(each));
  }

  allows({ from, to }: Move): boolean {
    return !this.overlaps(folded(from)) && !this.overlaps(folded(to));
  }

  add(move: Move): void {
    this.moves.push(move);
    for (const place of [move.from, move.to].map(folded)) {
      this.places.add(place);
      for (const each of upFrom(place)) this.around.add(each);
    }
  }
}
