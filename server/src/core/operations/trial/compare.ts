// Sets what a client loaded against what the plugin declares, and against our prediction.
import { type Fate, isLoaded } from '../../clients/predict';
import type { Scope } from '../../engine/finding';
import { MEMBERS } from '../../engine/verdict';
import type { ClientTrial, HookWarning, Lack, TriedServer } from '../../spec/trial';
import { compare } from '../../text/words';
import { whyFailed, whyLost } from './causes';
import { type Expected, fatesByName, serverNamed } from './expected';

type List = keyof typeof MEMBERS;

/** What the client listed. A list is null where it does not tell. */
export type Loaded = Pick<ClientTrial, List>;

const NAMED_LISTS = ['skills', 'commands', 'agents', 'hooks'] as const;

/** The list that a file or folder fills. */
const FILLS: Partial<Record<Scope, List>> = { skills: 'skills', mcp: 'servers', hooks: 'hooks' };

function namesIn(loaded: Loaded, list: List): string[] | undefined {
  if (list !== 'servers') return loaded[list] ?? undefined;
  return loaded.servers?.filter(({ status }) => status !== 'skipped').map(({ name }) => name);
}

/** Every declared server: those that the client listed, and the rest as skipped. */
export function allServers(expected: Expected, listed: TriedServer[]): TriedServer[] {
  const { prediction, reasons, profile, unread, isAddressed } = expected;
  const servers = new Map<string, TriedServer>();
  for (const { name, file } of unread) {
    const reason = `${profile.name} does not read it from ${file || 'the catalog'}.`;
    servers.set(name, { name, status: 'skipped', reason, forOthers: isAddressed || undefined });
  }
  for (const name of fatesByName(prediction.servers).keys()) {
    const cause = whyLost(profile, serverNamed(reasons, name));
    servers.set(name, { name, status: 'skipped', reason: `${profile.name} left it out.`, cause });
  }
  for (const server of listed) {
    const declared = servers.get(server.name);
    if (server.status === 'failed')
      servers.set(server.name, {
        ...server,
        cause: whyFailed(profile, serverNamed(reasons, server.name)),
      });
    else if (server.status !== 'skipped') servers.set(server.name, server);
    // One that its author turned off is not declared.
    else if (declared) declared.reason = server.reason ?? declared.reason;
  }
  return [...servers.values()].sort((a, b) => compare(a.name, b.name));
}

/** The files that we expect the client to drop whole, unless it has shown that it reads them. */
function lostFiles({ prediction, profile }: Expected, loaded: Loaded): Lack[] {
  return prediction.others.flatMap((fate): Lack[] => {
    const list = FILLS[fate.part.scope];
    if (!list || isLoaded(fate)) return [];
    const names = namesIn(loaded, list);
    const isDeclared = (name: string): boolean =>
      prediction[list].some(({ part }) => part.name === name);
    const hasParts = prediction[list].some(({ part }) => part.file === fate.part.file);
    if (hasParts || !names?.every(isDeclared)) return [];
    return [{ kind: 'file', name: fate.part.file, cause: whyLost(profile, fate) }];
  });
}

export function lacksOf(expected: Expected, loaded: Loaded): Lack[] {
  const lacks: Lack[] = [];
  for (const list of NAMED_LISTS) {
    const names = loaded[list];
    if (!names) continue;
    for (const [name, [fate]] of fatesByName(expected.prediction[list]))
      if (!names.includes(name))
        lacks.push({ kind: MEMBERS[list], name, cause: whyLost(expected.profile, fate) });
  }
  return [...lacks, ...lostFiles(expected, loaded)];
}

export function hookWarningsOf({ profile, reasons }: Expected, loaded: Loaded): HookWarning[] {
  return reasons.hooks.flatMap((fate) => {
    const { name } = fate.part;
    const cause = loaded.hooks?.includes(name) ? whyFailed(profile, fate) : undefined;
    return cause ? [{ name, cause }] : [];
  });
}

export function unconfirmedIn({ prediction }: Expected, loaded: Loaded): List[] {
  const lists = Object.keys(MEMBERS) as List[];
  return lists.filter((list) => loaded[list] === null && prediction[list].length > 0);
}

function differencesIn(client: string, noun: string, fates: Fate[], names: string[]): string[] {
  const predicted = fatesByName(fates);
  const differences: string[] = [];
  for (const name of new Set([...predicted.keys(), ...names])) {
    const own = predicted.get(name) ?? [];
    const wasExpected = own.some(isLoaded);
    const isUnknown = own.some(({ outcome }) => outcome === 'unknown');
    const part = `the ${noun} ${JSON.stringify(name)}`;
    if (wasExpected && !names.includes(name))
      differences.push(`${client} did not load ${part}, though Pluglens predicted that it would.`);
    if (!wasExpected && !isUnknown && names.includes(name))
      differences.push(`${client} loaded ${part}, though Pluglens predicted that it would not.`);
  }
  return differences;
}

/** Where our prediction was wrong. Without `loaded`, the client refused the plugin. */
export function differencesOf({ profile, prediction }: Expected, loaded?: Loaded): string[] {
  const { name } = profile;
  if (prediction.loads === null) return [];
  if (prediction.loads && !loaded)
    return [`${name} did not load the plugin, though Pluglens predicted that it would.`];
  if (!loaded) return [];
  if (!prediction.loads)
    return [`${name} loaded the plugin, though Pluglens predicted that it would not.`];
  const failed = (loaded.servers ?? [])
    .filter(({ status }) => status === 'failed')
    .map((server) => server.name);
  return (Object.keys(MEMBERS) as List[]).flatMap((list) => {
    const names = namesIn(loaded, list);
    if (!names) return [];
    // A server that is listed and fails agrees with a predicted loss too.
    const isMoot = (each: string): boolean => list === 'servers' && failed.includes(each);
    const fates = prediction[list].filter(({ part }) => !isMoot(part.name));
    return differencesIn(
      name,
      MEMBERS[list],
      fates,
      names.filter((each) => !isMoot(each)),
    );
  });
}
