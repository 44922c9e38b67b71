import * as vscode from 'vscode';
import {
  LanguageClient,
  State,
  TransportKind,
  type WorkspaceEdit,
} from 'vscode-languageclient/node';
import {
  ARGUMENTS_SCHEME,
  CHANGED,
  type HostOptions,
  type HostRequests,
  type Requests,
} from '../../server/src/protocol';
import { applyAndSave } from './apply-edit';
import { JSON_LANGUAGE } from './languages';

export type HostHandlers = {
  [M in keyof HostRequests]: (
    params: HostRequests[M]['params'],
  ) => Promise<HostRequests[M]['result']>;
};

/** Our own messages carry secrets, so the trace gets only their first line. */
export function withoutOurPayloads(channel: vscode.LogOutputChannel): vscode.LogOutputChannel {
  const trace = (message: string): void =>
    channel.trace(/^[^\n]*'pluglens\//.test(message) ? message.replace(/\n.*/s, '') : message);
  return Object.create(channel, { trace: { value: trace } }) as vscode.LogOutputChannel;
}

/** The language server, started on first need. */
export class Engine {
  private client?: LanguageClient;
  private starting?: Promise<LanguageClient>;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onChange = this.changed.event;
  handlers?: HostHandlers;

  constructor(private readonly context: vscode.ExtensionContext) {}

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  start(): Promise<LanguageClient> {
    return (this.starting ??= this.launch());
  }

  private async launch(): Promise<LanguageClient> {
    const outputChannel = vscode.window.createOutputChannel('Pluglens', { log: true });
    const initializationOptions: HostOptions = { jsonLanguage: JSON_LANGUAGE };
    const client = new LanguageClient(
      'pluglens',
      'Pluglens',
      {
        module: this.context.asAbsolutePath('dist/pluglens.js'),
        args: ['lsp'],
        transport: TransportKind.ipc,
      },
      {
        documentSelector: [
          {
            scheme: 'file',
            pattern:
              '**/{plugin.json,*mcp*.json,gemini-extension.json,pluglens.json,SKILL.md,[sS]kill.md,SKILL.MD}',
          },
          { scheme: ARGUMENTS_SCHEME, language: JSON_LANGUAGE },
        ],
        initializationOptions,
        middleware: { workspace: { handleApplyEdit: (params) => this.applyEdit(params.edit) } },
        outputChannel,
        traceOutputChannel: withoutOurPayloads(outputChannel),
      },
    );
    this.client = client;
    this.context.subscriptions.push(outputChannel);
    client.onNotification(CHANGED, () => this.changed.fire());
    client.onDidChangeState(({ newState }) => newState === State.Running && this.changed.fire());
    for (const [method, handler] of Object.entries(this.handlers ?? {}))
      client.onRequest(method, handler as (params: unknown) => Promise<unknown>);
    await client.start();
    return client;
  }

  async ask<M extends keyof Requests>(
    method: M,
    params: Requests[M]['params'],
    token?: vscode.CancellationToken,
  ): Promise<Requests[M]['result']> {
    const client = await this.start();
    return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
  }

  async toEdit(edit: unknown): Promise<vscode.WorkspaceEdit> {
    return (await this.start()).protocol2CodeConverter.asWorkspaceEdit(edit as WorkspaceEdit);
  }

  private async applyEdit(edit: WorkspaceEdit): Promise<{ applied: boolean }> {
    const converted = await this.toEdit(edit);
    const isStale = edit.documentChanges?.some(
      (change) =>
        'textDocument' in change &&
        change.textDocument.version !== null &&
        vscode.workspace.textDocuments.some(
          ({ uri, version }) =>
            uri.toString() === change.textDocument.uri && version !== change.textDocument.version,
        ),
    );
    return { applied: !isStale && (await applyAndSave(converted)) };
  }

  async stop(): Promise<void> {
    if (this.client?.isRunning()) await this.client.stop();
  }
}
