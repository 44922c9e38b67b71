import type { Live, LiveTool, Place, ServerView } from '../../../server/src/protocol';
import { count } from '../text';
import { group, lostNode, type Node, reasonNodes } from './node';

const recordIn = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
const textIn = (value: unknown): string => (typeof value === 'string' ? value : '');

/** What a tool says of itself. These are hints, which nothing enforces. */
export function hintsOf({ definition }: LiveTool): string[] {
  const { readOnlyHint, destructiveHint, idempotentHint, openWorldHint } = recordIn(
    definition.annotations,
  );
  const effect =
    readOnlyHint === true
      ? 'read-only'
      : destructiveHint === true
        ? 'destructive'
        : destructiveHint === false
          ? 'not destructive'
          : undefined;
  return [
    effect,
    idempotentHint === true && readOnlyHint !== true ? 'idempotent' : undefined,
    openWorldHint === true ? 'reaches outside' : undefined,
  ].filter((hint) => hint !== undefined);
}

function parameterNodes({ definition }: LiveTool): Node[] {
  const { properties, required } = recordIn(definition.inputSchema);
  return Object.entries(recordIn(properties)).map(([name, schema]) => {
    const { type, description } = recordIn(schema);
    const kind = `${[type].flat().map(textIn).join(' or ') || 'any'}${Array.isArray(required) && required.includes(name) ? ', required' : ''}`;
    return {
      key: `parameter ${name}`,
      label: name,
      icon: 'symbol-field',
      description: [kind, textIn(description)].filter(Boolean).join(' · '),
    };
  });
}

function toolNode(tool: LiveTool, place: Place): Node {
  const problems = tool.problems.map(({ message }) => message);
  const children = [
    ...problems.flatMap((problem, index) => reasonNodes(problem, place, `problem ${index}`)),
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
    ...(problems.length === 0
      ? { icon: 'tools' }
      : tool.usable
        ? { icon: 'warning', tone: 'warning' }
        : { icon: 'error', tone: 'error' }),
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
      const dropped = live.tools.length > usable ? `, ${live.tools.length - usable} dropped` : '';
      return {
        description: `connected, ${usable > 0 ? count(usable, 'tool') : 'no tools'}${dropped}`,
        ...(live.stray || dropped
          ? { icon: 'warning', tone: 'warning' }
          : { icon: 'pass', tone: 'good' }),
      };
    }
  }
}

export function serverNode(server: ServerView, hasChanged: boolean, explainLoss: boolean): Node {
  const { name, entry, live, place, stale } = server;
  const running = live ? ['running'] : [];
  if (!entry) return { ...lostNode(server, explainLoss), server: name, tags: running };
  const state = stateOf(live);
  const mark = hasChanged
    ? ['changed', 'The entry has changed since it was connected. Connect again to use it.']
    : stale
      ? ['stale', 'Its bundled code has changed since it started. Restart it.']
      : [];
  const reasons = [live?.status === 'connecting' ? undefined : live?.detail, live?.stray].filter(
    (reason) => reason !== undefined,
  );
  const children = (): Node[] => [
    ...reasons.flatMap((reason, index) => reasonNodes(reason, place, `reason ${index}`)),
    ...(live?.tools ?? []).map((tool) => toolNode(tool, place)),
    ...group(
      'Prompts',
      'comment',
      String(live?.prompts.length),
      offerNodes(live?.prompts ?? [], 'comment'),
      false,
    ),
    ...group(
      'Resources',
      'files',
      String(live?.resources.length),
      offerNodes(live?.resources ?? [], 'file'),
      false,
    ),
  ];
  const hasChildren =
    live && reasons.length + live.tools.length + live.prompts.length + live.resources.length > 0;
  return {
    ...state,
    ...(mark.length > 0
      ? { description: `${mark[0]} · ${state.description}`, icon: 'history', tone: 'warning' }
      : {}),
    // A row keeps the state that it was first drawn in, so it gets a new key when it gains children.
    key: `${name} ${hasChildren ? 'open' : 'leaf'}`,
    label: name,
    server: name,
    place,
    expanded: true,
    children: hasChildren ? children : undefined,
    tooltip: [
      mark[1],
      ...reasons,
      [`${entry.type}${live?.protocol ? `, MCP ${live.protocol}` : ''}`, ...entry.shown].join('\n'),
    ]
      .filter(Boolean)
      .join('\n\n'),
    tags: [
      'server',
      entry.type === 'stdio' ? 'local' : 'remote',
      ...running,
      ...(live?.status === 'needs-auth' ? ['locked'] : []),
    ],
  };
}
