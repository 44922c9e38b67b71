import type { Live, LiveTool, Place, ServerView } from '../../../server/src/protocol';
import { count } from '../text';
import { group, type Look, lostNode, type Node, reasonNode } from './node';

const recordIn = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
const textIn = (value: unknown): string => (typeof value === 'string' ? value : '');

/** What a tool says of itself. These are hints, which nothing enforces. */
export function hintsOf({ definition }: LiveTool): string[] {
  const { readOnlyHint, destructiveHint, idempotentHint, openWorldHint } = recordIn(
    definition.annotations,
  );
  const hints: string[] = [];
  if (readOnlyHint === true) hints.push('read-only');
  else if (destructiveHint === true) hints.push('destructive');
  else if (destructiveHint === false) hints.push('not destructive');
  if (idempotentHint === true && readOnlyHint !== true) hints.push('idempotent');
  if (openWorldHint === true) hints.push('reaches outside');
  return hints;
}

function parameterNodes({ definition }: LiveTool): Node[] {
  const { properties, required } = recordIn(definition.inputSchema);
  return Object.entries(recordIn(properties)).map(([name, schema]) => {
    const { type, description } = recordIn(schema);
    const types = [type].flat().map(textIn).join(' or ') || 'any';
    const isRequired = Array.isArray(required) && required.includes(name);
    const kind = isRequired ? `${types}, required` : types;
    return {
      key: `parameter ${name}`,
      label: name,
      icon: 'symbol-field',
      description: [kind, textIn(description)].filter(Boolean).join(' · '),
    };
  });
}

function toolLook({ problems, usable }: LiveTool): Look {
  if (problems.length === 0) return { icon: 'tools' };
  if (usable) return { icon: 'warning', tone: 'warning' };
  return { icon: 'error', tone: 'error' };
}

function toolNode(tool: LiveTool, place: Place): Node {
  const problems = tool.problems.map(({ message }) => message);
  const children = [
    ...problems.map((problem, index) => reasonNode(problem, place, `problem ${index}`)),
    ...parameterNodes(tool),
  ];
  const about = [hintsOf(tool).join(', '), textIn(tool.definition.description)].filter(Boolean);
  return {
    key: `tool ${tool.name}`,
    label: tool.name,
    tool: tool.name,
    tags: tool.usable ? ['tool'] : [],
    description: tool.usable ? about.join(' · ') : 'dropped by clients',
    tooltip: [tool.name, ...about, ...problems].join('\n\n'),
    ...toolLook(tool),
    children: children.length > 0 ? () => children : undefined,
  };
}

const offerNodes = (items: Record<string, unknown>[], icon: string): Node[] =>
  items.map(({ name, description, uri, uriTemplate }) => ({
    key: textIn(uri ?? uriTemplate ?? name),
    label: textIn(name) || textIn(uri),
    icon,
    description: textIn(description) || textIn(uri ?? uriTemplate),
  }));

function stateOf(live: Live | undefined): Pick<Node, 'description' | 'icon' | 'tone'> {
  switch (live?.status) {
    case undefined:
      return { description: 'not connected', icon: 'circle-large-outline' };
    case 'connecting':
      return { description: `${live.detail}…`, icon: 'loading~spin' };
    case 'failed':
      return { description: 'failed', icon: 'error', tone: 'error' };
    case 'needs-auth':
      return { description: 'needs sign-in', icon: 'lock', tone: 'warning' };
    case 'connected': {
      const usable = live.tools.filter((tool) => tool.usable).length;
      const dropped = live.tools.length - usable;
      const parts = ['connected', usable > 0 ? count(usable, 'tool') : 'no tools'];
      if (dropped > 0) parts.push(`${dropped} dropped`);
      const description = parts.join(', ');
      if (live.locked) return { description, icon: 'lock', tone: 'warning' };
      if (live.stray || dropped > 0) return { description, icon: 'warning', tone: 'warning' };
      return { description, icon: 'pass', tone: 'good' };
    }
  }
}

/** Why a server no longer runs as its files say. */
interface Outdated {
  word: string;
  advice: string;
}

function outdatedBy({ stale }: ServerView, hasChanged: boolean): Outdated | undefined {
  if (hasChanged)
    return {
      word: 'changed',
      advice: 'The entry has changed since it was connected. Connect again to use it.',
    };
  if (stale)
    return { word: 'stale', advice: 'Its bundled code has changed since it started. Restart it.' };
  return undefined;
}

function reasonsOf(live: Live | undefined): string[] {
  if (!live) return [];
  const reasons: string[] = [];
  if (live.status !== 'connecting' && live.detail !== undefined) reasons.push(live.detail);
  if (live.locked !== undefined) reasons.push(live.locked);
  if (live.stray !== undefined) reasons.push(live.stray);
  return reasons;
}

function hasContent(live: Live): boolean {
  const lists = [reasonsOf(live), live.tools, live.prompts, live.resources];
  return lists.some((list) => list.length > 0);
}

function liveNodes(live: Live, place: Place): Node[] {
  const prompts = offerNodes(live.prompts, 'comment');
  const resources = offerNodes(live.resources, 'file');
  return [
    ...reasonsOf(live).map((reason, index) => reasonNode(reason, place, `reason ${index}`)),
    ...live.tools.map((tool) => toolNode(tool, place)),
    ...group('Prompts', 'comment', String(prompts.length), prompts, false),
    ...group('Resources', 'files', String(resources.length), resources, false),
  ];
}

function tagsOf({ entry, live }: ServerView): string[] {
  const tags: string[] = [];
  if (entry) tags.push('server', entry.type === 'stdio' ? 'local' : 'remote');
  if (live) tags.push('running');
  if (live?.status === 'failed') tags.push('failed');
  if (entry && (live?.status === 'needs-auth' || live?.locked)) tags.push('locked');
  return tags;
}

const AS_INSTALLED =
  'It was started from a copy of what git tracks, with a fresh data folder. Restart returns to the working folder.';

export function serverNode(server: ServerView, hasChanged: boolean, explainLoss: boolean): Node {
  const { name, entry, live, place } = server;
  const tags = tagsOf(server);
  if (!entry) return { ...lostNode(server, explainLoss), server: name, tags };
  const outdated = outdatedBy(server, hasChanged);
  let state = stateOf(live);
  if (server.isInstalled) state.description = `as installed · ${state.description}`;
  if (outdated) {
    const description = `${outdated.word} · ${state.description}`;
    state = { description, icon: 'history', tone: 'warning' };
  }
  const transport = live?.protocol ? `${entry.type}, MCP ${live.protocol}` : entry.type;
  const entryText = [transport, ...entry.shown].join('\n');
  const paragraphs = [
    outdated?.advice,
    server.isInstalled && AS_INSTALLED,
    ...reasonsOf(live),
    entryText,
  ];
  const hasChildren = live !== undefined && hasContent(live);
  return {
    ...state,
    // A row keeps the state that it was first drawn in, so it gets a new key when it gains children.
    key: `${name} ${hasChildren ? 'open' : 'leaf'}`,
    label: name,
    server: name,
    place,
    expanded: true,
    children: hasChildren ? () => liveNodes(live, place) : undefined,
    tooltip: paragraphs.filter(Boolean).join('\n\n'),
    tags,
  };
}
