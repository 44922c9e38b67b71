// A plugin as the tree shows it.
import path from 'node:path';
import { ownParts } from '../../core/clients/grade';
import { PROFILES } from '../../core/clients/profiles';
import { reported, reportedLive } from '../../core/config/reported';
import type { Finding, Scope } from '../../core/engine/finding';
import { byName, type Part, summaryOf, type Verdict, verdictOf } from '../../core/engine/verdict';
import { mask } from '../../core/secrets/credentials';
import { estimateTokens, oneLine } from '../../core/text/words';
import {
  entryKey,
  type PartView,
  type PluginSummary,
  type PluginView,
  type ServerView,
  type SkillView,
  type WarningView,
} from '../../protocol';
import type { Plugin } from '../../workspace/plugins';
import type { Run, Servers } from '../running-servers';
import { clientView } from './client';
import { shownEntry } from './entry';
import { placeOf } from './place';

const WHOLES: Scope[] = ['manifest', 'skills', 'mcp'];

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

function partView(root: string, verdict: Verdict, part: Part): PartView {
  const fault = verdict.lost.get(part);
  return { name: part.name, place: placeOf(root, fault ?? part), lost: fault?.message };
}

function skillView(root: string, verdict: Verdict, part: Part): SkillView {
  const { description = '', startupTokens = 0, bodyTokens = 0 } = part.skill ?? {};
  return {
    ...partView(root, verdict, part),
    startupTokens,
    bodyTokens,
    description: mask(description),
  };
}

function serverView(root: string, verdict: Verdict, part: Part, run?: Run): ServerView {
  const entry = verdict.lost.has(part) ? undefined : part.entry;
  return {
    ...partView(root, verdict, part),
    entry: entry && { key: entryKey(entry), type: entry.type, shown: shownEntry(entry) },
    live: run?.live,
    stale: run?.stale,
    changed: run && run.key !== entryKey(entry),
  };
}

function tokensOf({ skills }: Verdict, servers: ServerView[]): PluginView['tokens'] {
  const tools = servers.flatMap(({ live }) => live?.tools ?? []).filter(({ usable }) => usable);
  const toolTokens = tools.map(({ definition: { name, description, inputSchema } }) =>
    estimateTokens(JSON.stringify({ name, description, inputSchema })),
  );
  return {
    skills: sum(skills.map(({ skill }) => skill?.startupTokens ?? 0)),
    tools: sum(toolTokens),
    onDemand: sum(skills.map(({ skill }) => skill?.bodyTokens ?? 0)),
  };
}

/** The errors and warnings that the author's settings leave on. Advice is no problem. */
function problemsIn(plugin: Plugin, liveParts: Part[] = []): Finding[] {
  const { check, settings } = plugin;
  const findings = [...reported(check, settings), ...reportedLive(liveParts, settings)];
  return findings.filter(({ severity }) => severity !== 'info');
}

/** What costs a part is on that part's row already. */
function warningViews(plugin: Plugin): WarningView[] {
  const warnings = problemsIn(plugin).filter(({ effect }) => !effect);
  return warnings.map((finding) => ({
    file: finding.file,
    message: finding.message,
    place: placeOf(plugin.root, finding),
  }));
}

export function summaryView(
  plugin: Plugin,
  servers: Servers,
  parts = ownParts(plugin.check),
  verdict = verdictOf(parts),
): PluginSummary {
  const { root } = plugin;
  const losing = verdict.lost.size > 0;
  return {
    root,
    name: oneLine(parts[0]?.name || path.basename(root)),
    loads: verdict.loads,
    losing,
    hasProblems: losing || problemsIn(plugin, servers.liveParts(plugin)).length > 0,
    summary: summaryOf(verdict),
    active: servers.of(root).size > 0,
  };
}

export function pluginView(plugin: Plugin, servers: Servers): PluginView {
  const { root, check } = plugin;
  const parts = ownParts(check);
  const verdict = verdictOf(parts);
  const partsIn = (scope: Scope): Part[] =>
    parts.filter((part) => part.scope === scope).sort(byName);
  const runs = servers.of(root);
  const serverViews = partsIn('server').map((part) =>
    serverView(root, verdict, part, runs.get(part.name)),
  );
  const failing = parts.filter(
    ({ scope, findings }) => WHOLES.includes(scope) && findings.some(({ effect }) => effect),
  );
  return {
    ...summaryView(plugin, servers, parts, verdict),
    faults: failing.map((part) => ({ ...partView(root, verdict, part), name: part.file })),
    warnings: warningViews(plugin),
    skills: partsIn('skill').map((part) => skillView(root, verdict, part)),
    servers: serverViews,
    clients: PROFILES.map((profile) => clientView(root, profile, check)),
    tokens: tokensOf(verdict, serverViews),
  };
}
