import { type Fate, isLoaded, predict } from '../../core/clients/predict';
import type { Profile } from '../../core/clients/profile';
import type { PluginCheck } from '../../core/engine/check';
import type { Finding } from '../../core/engine/finding';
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

export const formatJson = (results: Result[]): string =>
  jsonText({ version: 1, plugins: results.map(pluginJson) });
