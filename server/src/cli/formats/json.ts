import { type Fate, isLoaded, predict } from '../../core/clients/predict';
import type { Profile } from '../../core/clients/profile';
import type { PluginCheck } from '../../core/engine/check';
import type { Format } from '../../core/engine/component';
import type { Finding } from '../../core/engine/finding';
import type { Part } from '../../core/engine/verdict';
import { jsonText } from '../../core/text/words';
import type { Result } from './result';

function clientJson(profile: Profile, check: PluginCheck): object {
  const { loads, skills, servers, commands, agents, hooks } = predict(profile, check);
  const names = (fates: Fate[], test: (fate: Fate) => boolean): string[] =>
    fates.filter(test).map(({ part }) => part.name);
  const isUnknown = ({ outcome }: Fate): boolean => outcome === 'unknown';
  return {
    loads,
    skills: names(skills, isLoaded),
    servers: names(servers, isLoaded),
    commands: names(commands, isLoaded),
    agents: names(agents, isLoaded),
    hooks: [...new Set(names(hooks, isLoaded))],
    unknown: { skills: names(skills, isUnknown), servers: names(servers, isUnknown) },
  };
}

const findingJson = ({ rule, severity, effect, file, range, message, fixes }: Finding): object => ({
  rule,
  severity,
  effect,
  file,
  range,
  message,
  fixes: fixes
    .filter(({ safety }) => safety !== 'manual')
    .map(({ title, safety }) => ({ title, safe: safety === 'safe' })),
});

function pluginJson({ root, name, check, verdict, findings, clients }: Result): object {
  const predictions = clients.map((profile) => [profile.id, clientJson(profile, check)]);
  return {
    root,
    name: name || null,
    loads: verdict.loads,
    skills: verdict.skills.map((part) => part.name),
    servers: verdict.servers.map((part) => part.name),
    findings: findings.map(findingJson),
    clients: predictions.length > 0 ? Object.fromEntries(predictions) : undefined,
  };
}

function nativeJson(result: Result): object {
  return { root: result.root, format: result.check.format.id, ...pluginJson(result) };
}

function catalogJson({ root, check, parts, verdict, findings }: Result): object {
  const entries = parts.filter(({ scope }) => scope === 'listing');
  function installs(entry: Part): boolean | null {
    if (verdict.lost.has(entry)) return false;
    return entry.listing?.isRemote ? null : true;
  }
  return {
    root,
    file: check.format.manifests[0],
    entries: entries.map((entry) => ({ name: entry.name, installs: installs(entry) })),
    findings: findings.map(findingJson),
  };
}

export function formatJson(results: Result[]): string {
  const ofKind = (...kinds: Format['kind'][]): Result[] =>
    results.filter(({ check }) => kinds.includes(check.format.kind));
  return jsonText({
    version: 1,
    plugins: ofKind('portable').map(pluginJson),
    native: ofKind('native', 'skills').map(nativeJson),
    catalogs: ofKind('catalog').map(catalogJson),
  });
}
