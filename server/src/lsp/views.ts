// The model as the tree shows it.
import path from 'node:path';
import { type Fate, predict } from '../core/clients/predict';
import type { Profile } from '../core/clients/profile';
import { PROFILES } from '../core/clients/profiles';
import { clientSummary } from '../core/clients/summary';
import type { Finding } from '../core/engine/finding';
import { byName, type Part, summaryOf, verdictOf } from '../core/engine/verdict';
import { credentialsIn, flagName, mask, maskStretches } from '../core/secrets/credentials';
import type { ServerEntry } from '../core/spec/server-entry';
import { estimateTokens, inert, oneLine } from '../core/text/words';
import {
  type ClientView,
  entryKey,
  type PartView,
  type Place,
  type PluginSummary,
  type PluginView,
  type ServerView,
} from '../protocol';
import type { Plugin } from '../workspace/plugins';
import type { Servers } from './running-servers';

const placeOf = (root: string, { file, range }: Part | Finding): Place => ({
  path: path.join(root, file),
  range,
});

/** Everything that would run, uncut. Only a plain token is masked, so that no code can hide behind the mask. */
function shownEntry(entry: ServerEntry): string[] {
  const show = (name: string, value: string): string =>
    inert(
      JSON.stringify(
        maskStretches(
          value,
          credentialsIn(name, value).filter((stretch) =>
            /^[\w.~+/=@!#%^*:-]+$/.test(value.slice(...stretch)),
          ),
        ),
      ),
    );
  const pairs = (label: string, record: Record<string, string> = {}): string[] =>
    Object.entries(record).map(
      ([name, value]) => `${label} ${show('', name)}: ${show(name, value)}`,
    );
  if (entry.type !== 'stdio')
    return [`url: ${show('', entry.url)}`, ...pairs('header', entry.headers)];
  const args = (entry.args ?? []).map((arg, index, all) => show(flagName(all[index - 1]), arg));
  return [
    `command: ${show('', entry.command)}`,
    ...(args.length > 0 ? [`args: ${args.join(' ')}`] : []),
    ...pairs('env', entry.env),
    `cwd: ${show('', entry.cwd ?? '${PLUGIN_ROOT}')}`,
  ];
}

function clientView(root: string, profile: Profile, parts: Part[]): ClientView {
  const prediction = predict(profile, parts);
  const { loads, skills, servers, others } = prediction;
  const reasonOf = ({ outcome, finding, fact }: Fate): string => {
    if (outcome === 'unknown')
      return `Unknown: there is no evidence of what ${profile.name} does here. ${finding?.message}`;
    return `${profile.name} ${fact?.does} (${fact?.basis === 'ran' ? 'seen by running it' : 'read in its source'}). ${finding?.message}`;
  };
  // What follows from a fault of the whole is listed once, under that fault.
  const own = [...skills, ...servers].filter(
    ({ outcome, part, finding }) =>
      outcome !== 'loads' && finding && part.findings.includes(finding),
  );
  const losses = [...others, ...own].map((fate) => ({
    name: oneLine(
      fate.part.scope === 'skill' || fate.part.scope === 'server'
        ? fate.part.name
        : (fate.finding ?? fate.part).file,
    ),
    place: placeOf(root, fate.finding ?? fate.part),
    lost: reasonOf(fate),
    unknown: fate.outcome === 'unknown',
  }));
  return {
    name: profile.name,
    summary: clientSummary(prediction),
    evidence: `${profile.version}, ${profile.basis === 'ran' ? 'run' : 'source read'} on ${profile.date}${profile.native ? '. It reads native files only' : ''}`,
    state:
      loads === false
        ? 'nothing'
        : loads && losses.some(({ unknown }) => !unknown)
          ? 'partial'
          : losses.length > 0
            ? 'unknown'
            : 'whole',
    losses,
  };
}

export function summaryView(
  { root, check }: Plugin,
  servers: Servers,
  parts = check.parts(),
  verdict = verdictOf(parts),
): PluginSummary {
  return {
    root,
    name: oneLine(parts[0]?.name || path.basename(root)),
    loads: verdict.loads,
    losing: verdict.lost.size > 0,
    summary: summaryOf(verdict),
    active: servers.of(root).size > 0,
  };
}

export function pluginView(plugin: Plugin, servers: Servers): PluginView {
  const { root, check } = plugin;
  const parts = check.parts();
  const verdict = verdictOf(parts);
  const partView = (part: Part): PartView => {
    const fault = verdict.lost.get(part);
    return { name: part.name, place: placeOf(root, fault ?? part), lost: fault?.message };
  };
  const serverViews = parts
    .filter(({ scope }) => scope === 'server')
    .sort(byName)
    .map((part): ServerView => {
      const run = servers.of(root).get(part.name);
      const entry = verdict.lost.has(part) ? undefined : part.entry;
      return {
        ...partView(part),
        entry: entry && { key: entryKey(entry), type: entry.type, shown: shownEntry(entry) },
        live: run?.live,
        stale: run?.stale,
        changed: run && run.key !== entryKey(entry),
      };
    });
  const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
  const tools = serverViews.flatMap(({ live }) => live?.tools.filter(({ usable }) => usable) ?? []);
  return {
    ...summaryView(plugin, servers, parts, verdict),
    faults: parts
      .filter(
        (part) =>
          ['manifest', 'skills', 'mcp'].includes(part.scope) &&
          part.findings.some(({ effect }) => effect),
      )
      .map((part) => ({ ...partView(part), name: part.file })),
    skills: parts
      .filter(({ scope }) => scope === 'skill')
      .sort(byName)
      .map((part) => ({
        ...partView(part),
        startupTokens: 0,
        bodyTokens: 0,
        ...part.skill,
        description: mask(part.skill?.description ?? ''),
      })),
    servers: serverViews,
    clients: PROFILES.map((profile) => clientView(root, profile, parts)),
    tokens: {
      skills: sum(verdict.skills.map(({ skill }) => skill?.startupTokens ?? 0)),
      tools: sum(
        tools.map(({ definition: { name, description, inputSchema } }) =>
          estimateTokens(JSON.stringify({ name, description, inputSchema })),
        ),
      ),
      onDemand: sum(verdict.skills.map(({ skill }) => skill?.bodyTokens ?? 0)),
    },
  };
}
