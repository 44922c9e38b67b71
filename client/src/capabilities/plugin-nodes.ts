import * as vscode from 'vscode';
import type {
  ClientView,
  PartView,
  PluginSummary,
  PluginView,
  SkillView,
  WarningView,
} from '../../../server/src/protocol';
import type { Consents } from '../host/consent';
import { count } from '../text';
import { distinguishingPart } from './namesakes';
import { group, type Look, lostNode, type Node } from './node';
import { serverNode } from './server-nodes';

const about = (tokens: number): string => `about ${count(tokens, 'token')}`;

const share = (parts: PartView[]): string => {
  const loading = parts.filter(({ lost }) => !lost).length;
  return loading < parts.length ? `${loading} of ${parts.length} load` : String(parts.length);
};

const skillNode = ({ name, description, place, startupTokens, bodyTokens }: SkillView): Node => ({
  key: name,
  label: name,
  description,
  place,
  icon: 'book',
  tooltip: `${description}\n\nEstimated: ${about(startupTokens)} at start-up, and ${about(bodyTokens)} when chosen.`,
});

const CLIENT_LOOKS: Record<ClientView['state'], Look> = {
  whole: { icon: 'pass', tone: 'good' },
  partial: { icon: 'warning', tone: 'warning' },
  unknown: { icon: 'question' },
  nothing: { icon: 'error', tone: 'error' },
};

function clientNode({ name, summary, evidence, state, losses }: ClientView): Node {
  const lossNodes = losses.map(({ name: label, place, lost, brief, unknown }): Node => ({
    key: label,
    label,
    description: brief,
    tooltip: lost,
    place,
    ...CLIENT_LOOKS[unknown ? 'unknown' : 'partial'],
  }));
  return {
    key: name,
    label: name,
    description: summary,
    tooltip: `${name} ${summary}.\n\nEvidence: ${evidence}.`,
    ...CLIENT_LOOKS[state],
    children: () => [
      ...lossNodes,
      { key: 'evidence', label: 'Evidence', description: evidence, icon: 'info' },
    ],
  };
}

const warningNode = ({ file, message, place }: WarningView): Node => ({
  key: file,
  label: message,
  tooltip: `${file}:${place.range.start.line + 1}\n\n${message}`,
  icon: 'warning',
  tone: 'warning',
  place,
});

function costNode({ tokens, servers }: PluginView): Node {
  const hasUnconnected = servers.some(({ entry, live }) => entry && live?.status !== 'connected');
  const uncounted = hasUnconnected ? ', connected servers only' : '';
  const rows: [string, string][] = [
    ['Skill metadata', `${about(tokens.skills)} at start-up`],
    ['Tool definitions', `${about(tokens.tools)} at start-up${uncounted}`],
    ['Skill bodies', `${about(tokens.onDemand)} on demand`],
  ];
  return {
    key: 'cost',
    label: 'Estimated cost',
    icon: 'dashboard',
    description: `${about(tokens.skills + tokens.tools)} at start-up`,
    tooltip: "What the plugin adds to a model's context, estimated at four bytes a token.",
    children: () => rows.map(([label, description]) => ({ key: label, label, description })),
  };
}

export function pluginChildren(plugin: PluginView, consents: Consents): Node[] {
  const { root, faults, warnings, skills, servers, clients } = plugin;
  // A reason that is the whole file's is spelt out once, on that file's row.
  const isOwn = ({ lost }: PartView): boolean => !faults.some((fault) => fault.lost === lost);
  const lostSkills = skills.filter(({ lost }) => lost);
  const loadingSkills = skills.filter(({ lost }) => !lost);
  const skillNodes = [
    ...lostSkills.map((skill) => lostNode(skill, isOwn(skill))),
    ...loadingSkills.map(skillNode),
  ];
  const serverNodes = servers.map((server) =>
    serverNode(server, consents.hasChanged(root, server), isOwn(server)),
  );
  const wholeClients = clients.filter(({ state }) => state === 'whole');
  const clientShare = `${wholeClients.length} of ${count(clients.length, 'client')} in full`;
  const nodes = [
    ...faults.map((fault) => lostNode(fault)),
    ...group(
      'Warnings',
      'warning',
      String(warnings.length),
      warnings.map(warningNode),
      warnings.length <= 5,
    ),
    ...group('Skills', 'library', share(skills), skillNodes, skills.length <= 20),
    ...group('MCP servers', 'server', share(servers), serverNodes, true),
    ...group('Works in', 'checklist', clientShare, clients.map(clientNode), false),
  ];
  if (plugin.loads) nodes.push(costNode(plugin));
  return nodes;
}

export function lookOf({ loads, hasProblems }: PluginSummary): Look {
  if (!loads) return { icon: 'error', tone: 'error' };
  if (hasProblems) return { icon: 'warning', tone: 'warning' };
  return { icon: 'plug' };
}

/** A longer name fills a sidebar of the default width, and hides what follows it. */
const SHORT_NAME = 20;

function titleOf(
  { name, summary }: PluginSummary,
  folder: string,
): Pick<Node, 'label' | 'description'> {
  if (!folder) return { label: name, description: summary };
  if (name.length > SHORT_NAME) return { label: `${folder} · ${name}`, description: summary };
  return { label: name, description: `${folder} · ${summary}` };
}

export function pluginNode(
  plugin: PluginSummary,
  all: PluginSummary[],
  children: () => Promise<Node[]>,
): Node {
  const { root, name, summary, active } = plugin;
  const namesakes = all.filter((other) => other.name === name && other.root !== root);
  const folder = distinguishingPart(
    root,
    namesakes.map((other) => other.root),
  );
  return {
    key: root,
    root,
    ...titleOf(plugin, folder),
    ...lookOf(plugin),
    expanded: all.length === 1,
    children,
    tooltip: `${name} ${summary}.\n${vscode.workspace.asRelativePath(root)}`,
    tags: active ? ['plugin', 'running'] : ['plugin'],
  };
}
