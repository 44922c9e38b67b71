// The names that every client takes for a server. Codex is the strictest.
import { quote } from '../../secrets/masking';

export const SERVER_NAME_GRAMMAR = 'Use only ASCII letters, digits and _ : @ / . - in it.';

export const isAcceptedName = (name: string): boolean => /^[\w:@/.-]+$/.test(name);

export function acceptedName(name: string): string | undefined {
  const unaccented = name.normalize('NFD').replace(/\p{M}/gu, '');
  return unaccented.match(/[\w:@/.-]+/g)?.join('-');
}

/** Why a new server should not have this name, if there is a reason. */
export function serverNameProblem(name: string): string | undefined {
  if (isAcceptedName(name)) return undefined;
  const nearest = acceptedName(name);
  const advice = nearest ? `Try ${quote(nearest)}.` : SERVER_NAME_GRAMMAR;
  return `Not every client accepts the name ${quote(name)}. ${advice}`;
}
