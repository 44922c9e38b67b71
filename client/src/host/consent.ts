import type * as vscode from 'vscode';
import type { PluginView, ServerView } from '../../../server/src/protocol';
import { count, line } from '../text';
import { askInPages } from './ask-in-pages';
import { digest } from './digest';
import type { Withdrawals } from './withdrawals';

interface Answer {
  /** For each server, a digest of the entry that was agreed to. The entry itself may hold a credential. */
  servers: [id: string, digest: string][];
  trustsEdits?: boolean;
  /** The last withdrawal before this answer. A later one makes it void. */
  after?: string;
}

const PREFIX = 'consent ';
const CONNECT = 'Connect';
const TRUST = 'Connect and Trust My Edits';

/** Kept in the editor's own storage, which no file or setting of a workspace can write to. */
export class Consents {
  constructor(
    private readonly store: vscode.Memento,
    private readonly withdrawals: Withdrawals,
  ) {}

  private answerFor(root: string): Answer {
    const answer = this.store.get<Answer>(PREFIX + root);
    if (!answer || answer.after !== this.withdrawals.latest(root)) return { servers: [] };
    return answer;
  }

  get roots(): string[] {
    return this.store
      .keys()
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length))
      .filter((root) => this.answerFor(root).servers.length > 0);
  }

  /** The digest of the entry that this server was last allowed to run as. */
  agreed(root: string, id: string): string | undefined {
    return new Map(this.answerFor(root).servers).get(id);
  }

  allows(root: string, id: string, key: string): boolean {
    return this.agreed(root, id) === digest(key);
  }

  hasChanged(root: string, { name, entry, changed }: ServerView): boolean {
    if (changed === true) return true;
    if (!entry || this.agreed(root, name) === undefined) return false;
    return !this.allows(root, name, entry.key);
  }

  trustsEdits(root: string): boolean {
    return this.answerFor(root).trustsEdits === true;
  }

  async allow(
    root: string,
    entries: [id: string, key: string][],
    trustsEdits = this.trustsEdits(root),
  ): Promise<void> {
    const servers = new Map(this.answerFor(root).servers);
    for (const [id, key] of entries) servers.set(id, digest(key));
    const answer: Answer = {
      servers: [...servers],
      trustsEdits,
      after: this.withdrawals.latest(root),
    };
    await this.store.update(PREFIX + root, answer);
  }

  async withdraw(root: string): Promise<void> {
    this.withdrawals.add(root);
    await this.store.update(PREFIX + root, undefined);
  }

  private describe(root: string, server: ServerView): string {
    const mark = this.hasChanged(root, server) ? ' (changed)' : '';
    const indented = (server.entry?.shown ?? []).map((text) => `\u2003${text}`);
    return [line(server.name) + mark, ...indented].join('\n');
  }

  /** Shows exactly what would run, and remembers a yes. */
  async ask({ root, name }: PluginView, servers: ServerView[]): Promise<void> {
    const runsCode = servers.some(({ entry }) => entry?.type === 'stdio');
    const effect = runsCode
      ? 'This runs programs with your permissions'
      : 'This contacts these addresses';
    const paragraphs = [
      `${effect}, for the plugin in ${line(root, 1000)}.`,
      ...servers.map((server) => this.describe(root, server)),
    ];
    const buttons = [CONNECT];
    if (!this.trustsEdits(root)) {
      paragraphs.push(
        'If you trust your edits, saving this plugin by hand reconnects without asking.',
      );
      buttons.push(TRUST);
    }
    const answer = await askInPages(
      `Connect ${count(servers.length, 'MCP server')} of ${line(name)}?`,
      paragraphs,
      buttons,
    );
    if (!answer) return;
    await this.allow(
      root,
      servers.map((server) => [server.name, server.entry?.key ?? '']),
      answer === TRUST || this.trustsEdits(root),
    );
  }
}
