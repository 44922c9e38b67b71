import { isWithin } from '../text/paths';

export interface Move {
  from: string;
  to: string;
}

export function afterMoves(path: string, moves: readonly Move[]): string {
  const move = moves.find(({ from }) => isWithin(path, from));
  return move ? move.to + path.slice(move.from.length) : path;
}
