import * as vscode from 'vscode';
import type { PluginView, ServerView } from '../../../server/src/protocol';
import type { Node } from '../capabilities/node';
import type { CapabilitiesTree } from '../capabilities/tree';
import type { Engine } from '../engine';
import type { Connector } from '../host/connector';
import type { Consents } from '../host/consent';
import type { Secrets } from '../host/secrets';
import type { Scratch } from '../scratch';
import { line } from '../text';

export interface Services {
  engine: Engine;
  tree: CapabilitiesTree;
  consents: Consents;
  secrets: Secrets;
  connector: Connector;
  /** Editable documents in memory. */
  drafts: Scratch;
  /** Read-only documents in memory. */
  views: Scratch;
}

/** A command comes from a tree row, a file in the Explorer, or the palette. */
export type Origin = Node | vscode.Uri | undefined;

export const nodeOf = (origin: Origin): Node | undefined =>
  origin instanceof vscode.Uri ? undefined : origin;

export async function pickOne<T>(
  items: T[],
  placeHolder: string,
  describe: (item: T) => vscode.QuickPickItem,
): Promise<T | undefined> {
  if (items.length <= 1) return items[0];
  return (
    await vscode.window.showQuickPick(
      items.map((item) => ({ ...describe(item), item })),
      { placeHolder, matchOnDescription: true },
    )
  )?.item;
}

/** The plugin that a command is about: the row's, the file's, the only one, or the one that the user picks. */
export async function chooseRoot(
  { engine }: Services,
  origin: Origin,
): Promise<string | undefined> {
  const uri = origin instanceof vscode.Uri ? origin : vscode.window.activeTextEditor?.document.uri;
  const known =
    nodeOf(origin)?.root ??
    (uri?.scheme === 'file'
      ? (await engine.ask('pluglens/pluginOf', { path: uri.fsPath }))?.root
      : undefined);
  if (known !== undefined) return known;
  const plugins = await engine.ask('pluglens/plugins', {});
  if (plugins.length === 0)
    throw new Error('There is no Agent Plugin here. "Pluglens: New Plugin" starts one.');
  return (
    await pickOne(plugins, 'Which plugin?', ({ name, root, summary }) => ({
      label: line(name),
      description: line(vscode.workspace.asRelativePath(root)),
      detail: summary,
    }))
  )?.root;
}

export async function choosePlugin(
  services: Services,
  origin: Origin,
): Promise<PluginView | undefined> {
  const root = await chooseRoot(services, origin);
  return (
    (root === undefined ? undefined : await services.engine.ask('pluglens/plugin', { root })) ??
    undefined
  );
}

export type ChosenServer = ServerView & { root: string; entry: NonNullable<ServerView['entry']> };

export async function chooseServer(
  services: Services,
  origin: Origin,
  kind: 'MCP' | 'remote' = 'MCP',
): Promise<ChosenServer | undefined> {
  const plugin = await choosePlugin(services, origin);
  if (!plugin) return undefined;
  const named = nodeOf(origin)?.server;
  const servers = plugin.servers.filter(
    ({ name, entry }) =>
      entry && (named ?? name) === name && (kind === 'MCP' || entry.type !== 'stdio'),
  );
  if (servers.length === 0) throw new Error(`${plugin.name} has no ${kind} server that loads.`);
  const server = await pickOne(servers, 'Which server?', ({ name, entry }) => ({
    label: line(name),
    description: entry?.type,
  }));
  return server?.entry && { ...server, entry: server.entry, root: plugin.root };
}
