import * as vscode from 'vscode';
import type { Engine } from '../engine';
import { VIEW } from '../host/connector';
import type { Consents } from '../host/consent';
import { line, plain } from '../text';
import { iconOf, type Node } from './node';
import { pluginChildren, pluginNode } from './plugin-nodes';

const REVEAL_TRIES = 3;

function idOf({ parent, key }: Node): string {
  const parentId = parent ? idOf(parent) : '';
  return `${parentId}\n${key}`;
}

function collapsibleStateOf({ children, expanded }: Node): vscode.TreeItemCollapsibleState {
  const { Expanded, Collapsed, None } = vscode.TreeItemCollapsibleState;
  if (!children) return None;
  return expanded ? Expanded : Collapsed;
}

export class CapabilitiesTree implements vscode.TreeDataProvider<Node> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view = vscode.window.createTreeView(VIEW, {
    treeDataProvider: this,
    showCollapseAll: true,
  });

  constructor(
    private readonly engine: Engine,
    private readonly consents: Consents,
  ) {
    engine.onChange(() => this.refresh());
  }

  refresh(): void {
    this.changed.fire();
  }

  private async plugins(): Promise<Node[]> {
    const plugins = this.engine.isStarted ? await this.engine.ask('pluglens/plugins', {}) : [];
    return plugins.map((summary) =>
      pluginNode(summary, plugins.length === 1, async () => {
        const plugin = await this.engine.ask('pluglens/plugin', { root: summary.root });
        return plugin ? pluginChildren(plugin, this.consents) : [];
      }),
    );
  }

  private async nodesUnder(parent: Node | undefined): Promise<Node[]> {
    if (!parent) return this.plugins();
    return parent.children?.() ?? [];
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    // A request fails while the language server restarts, and the tree is refreshed once it is back.
    const nodes = await this.nodesUnder(parent).catch((): Node[] => []);
    const seen = new Map<string, number>();
    return nodes.map((node) => {
      const twins = seen.get(node.key) ?? 0;
      seen.set(node.key, twins + 1);
      return {
        root: parent?.root,
        server: parent?.server,
        ...node,
        parent,
        key: twins > 0 ? `${node.key} ${twins}` : node.key,
      };
    });
  }

  getParent(node: Node): Node | undefined {
    return node.parent;
  }

  getTreeItem(node: Node): vscode.TreeItem {
    const { label, description, place, tags = [] } = node;
    const tooltip = node.tooltip ?? [label, description].filter(Boolean).join('\n');
    const spoken = [line(label), line(description)].filter(Boolean).join(', ');
    return {
      id: idOf(node),
      label: line(label),
      description: line(description),
      // A string, never Markdown.
      tooltip: plain(tooltip.slice(0, 4000)),
      accessibilityInformation: { label: spoken },
      iconPath: iconOf(node),
      contextValue: tags.join(' '),
      collapsibleState: collapsibleStateOf(node),
      command: place && {
        title: 'Go to Source',
        command: 'pluglens.goToSource',
        arguments: [place],
      },
    };
  }

  async reveal(root: string): Promise<void> {
    const plugins = await this.getChildren();
    const node = plugins.find((each) => each.root === root);
    if (!node) return;
    for (let tries = 0; tries < REVEAL_TRIES; tries++) {
      try {
        await this.view.reveal(node, { expand: true, focus: true });
        return;
      } catch {
        // A refresh in between cancels a reveal, and is over by the next try.
      }
    }
  }
}
