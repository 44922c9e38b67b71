// What a plugin declares for one client, and what we predict that the client makes of it.
import { type Fate, predict, type Prediction } from '../../clients/predict';
import type { Profile } from '../../clients/profile';
import { formatsReadBy } from '../../clients/readers';
import type { PluginCheck } from '../../engine/check';
import type { Part } from '../../engine/verdict';

export interface Expected {
  profile: Profile;
  prediction: Prediction;
  /** The same from the author's repository, whose findings know what git lacks. */
  reasons: Prediction;
  /** The servers in files that this client does not read. */
  unread: Part[];
  /** The plugin has files in this client's format, so those that it does not read are for others. */
  isAddressed: boolean;
}

export function expectedIn(profile: Profile, check: PluginCheck, inRepository = check): Expected {
  const prediction = predict(profile, check);
  const { formats } = check.site;
  const unread = new Map<string, Part>();
  for (const part of formats.flatMap((format) => check.partsIn(['mcp'], format))) {
    const isRead = prediction.servers.some((fate) => fate.part.name === part.name);
    if (part.scope === 'server' && !isRead && !unread.has(part.name)) unread.set(part.name, part);
  }
  const isAddressed = formatsReadBy(profile, check).some((format) => formats.includes(format));
  const reasons = predict(profile, inRepository);
  return { profile, prediction, reasons, unread: [...unread.values()], isAddressed };
}

/** Several parts may share a name, as the hooks of one event do. */
export function fatesByName(fates: Fate[]): Map<string, Fate[]> {
  const groups = new Map<string, Fate[]>();
  for (const fate of fates)
    groups.set(fate.part.name, [...(groups.get(fate.part.name) ?? []), fate]);
  return groups;
}

/** The entry that the client would start under a name. */
export function serverNamed(prediction: Prediction, name: string): Fate | undefined {
  const fates = prediction.servers.filter(({ part }) => part.name === name);
  return fates.find(({ outcome }) => outcome !== 'lost') ?? fates[0];
}
