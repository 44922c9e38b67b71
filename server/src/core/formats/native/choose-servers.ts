import type { ServerEntry } from '../../spec/server-entry';
import { valueOf } from '../../syntax/json';
import type { NativeServer } from './read-native';
import { toPortable, type Translation } from './translate';

export interface Candidate extends NativeServer, Translation {
  /** The earlier server of the same name that is used instead. */
  winner?: Candidate;
}

/** Which native servers go into mcp.json: for each name, the first that has a portable form. */
export function chooseServers(natives: readonly NativeServer[]): {
  candidates: Candidate[];
  chosen: Map<string, ServerEntry>;
} {
  const winners = new Map<string, Candidate>();
  const chosen = new Map<string, ServerEntry>();
  const candidates = natives.map(({ client, member }): Candidate => {
    const candidate = {
      client,
      member,
      ...toPortable(valueOf(member.value), client),
      winner: winners.get(member.name),
    };
    if (!candidate.winner && candidate.entry && !candidate.obstacle) {
      winners.set(member.name, candidate);
      chosen.set(member.name, candidate.entry);
    }
    return candidate;
  });
  return { candidates, chosen };
}
