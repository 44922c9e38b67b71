import * as vscode from 'vscode';
import {
  LanguageClient,
  RenameRequest,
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
  TRIAL_STEP,
  type TrialStep,
  TRUSTED,
} from '../../server/src/protocol';
import { applyAndSave, unsavedFiles } from './apply-edit';
import { movesIn, refuseStale, SYNCED_FILES, textEditsIn, uriIn } from './edit-guards';
import { JSON_LANGUAGE } from './languages';
import { afterMoves } from './moves';
import { EditHistory, makeUndoableFrom } from './undo';

export type HostHandlers = {
  [M in keyof HostRequests]: (
    params: HostRequests[M]['params'],
  ) => Promise<HostRequests[M]['result']>;
};

/** Our own messages carry secrets, so the trace gets only their first line. */
export function withoutOurPayloads(channel: vscode.LogOutputChannel): vscode.LogOutputChannel {
  const trace = (message: string): void => {
    const firstLine = message.replace(/\n.*/s, '');
    channel.trace(firstLine.includes("'pluglens/") ? firstLine : message);
  };
  return Object.create(channel, { trace: { value: trace } }) as vscode.LogOutputChannel;
}

function changesUnsavedFile(edit: WorkspaceEdit): boolean {
  const changed = textEditsIn(edit).map(uriIn);
  return unsavedFiles().some(({ uri }) => changed.includes(afterMoves(uri, movesIn(edit))));
}

/** The language server, started on first need. */
export class Engine {
  private client?: LanguageClient;
  private starting?: Promise<LanguageClient>;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onChange = this.changed.event;
  private readonly stepped = new vscode.EventEmitter<TrialStep>();
  readonly onTrialStep = this.stepped.event;
  readonly history = new EditHistory();
  /** The editor in which the quick fix that is running was chosen. */
  private fixedIn?: vscode.TextEditor;
  handlers?: HostHandlers;

  constructor(private readonly context: vscode.ExtensionContext) {}

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  start(): Promise<LanguageClient> {
    this.starting ??= this.launch();
    return this.starting;
  }

  private async launch(): Promise<LanguageClient> {
    const outputChannel = vscode.window.createOutputChannel('Pluglens', { log: true });
    // A function, as a server that restarts must hear of the trust given since.
    const initializationOptions = (): HostOptions => ({
      jsonLanguage: JSON_LANGUAGE,
      isRestricted: !vscode.workspace.isTrusted,
    });
    const client = new LanguageClient(
      'pluglens',
      'Pluglens',
      {
        module: this.context.asAbsolutePath('dist/pluglens.js'),
        args: ['lsp'],
        transport: TransportKind.ipc,
      },
      {
        documentSelector: [...SYNCED_FILES, { scheme: ARGUMENTS_SCHEME, language: JSON_LANGUAGE }],
        initializationOptions,
        middleware: {
          workspace: { handleApplyEdit: (params) => this.applyEdit(params.edit) },
          executeCommand: (command, args, next) =>
            this.runFix(String(args[0]), () => next(command, args)),
          provideRenameEdits: (document, position, name) => this.rename(document, position, name),
        },
        outputChannel,
        traceOutputChannel: withoutOurPayloads(outputChannel),
      },
    );
    this.client = client;
    this.context.subscriptions.push(
      outputChannel,
      this.history,
      vscode.workspace.onDidGrantWorkspaceTrust(() => client.sendNotification(TRUSTED)),
    );
    client.onNotification(CHANGED, () => this.changed.fire());
    client.onNotification(TRIAL_STEP, (step: TrialStep) => this.stepped.fire(step));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.changed.fire();
    });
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
    const client = await this.start();
    const converted = await client.protocol2CodeConverter.asWorkspaceEdit(edit as WorkspaceEdit);
    refuseStale(edit as WorkspaceEdit);
    this.history.remember(edit as WorkspaceEdit);
    return converted;
  }

  private async rename(
    document: vscode.TextDocument,
    position: vscode.Position,
    newName: string,
  ): Promise<vscode.WorkspaceEdit | undefined> {
    const client = await this.start();
    const at = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    const edit = await client.sendRequest(RenameRequest.type, { ...at, newName });
    if (!edit) return undefined;
    if (!changesUnsavedFile(edit)) return this.toEdit(edit);
    // The editor would save every file in the edit, with whatever the author had typed there.
    const { applied } = await this.applyEdit(edit);
    if (!applied) throw new Error('The editor did not apply the rename.');
    return new vscode.WorkspaceEdit();
  }

  private async runFix(uri: string, run: () => unknown): Promise<unknown> {
    const editor = vscode.window.activeTextEditor;
    this.fixedIn = editor?.document.uri.toString() === uri ? editor : undefined;
    try {
      return await run();
    } finally {
      this.fixedIn = undefined;
    }
  }

  private async applyEdit(edit: WorkspaceEdit): Promise<{ applied: boolean }> {
    const converted = await this.toEdit(edit);
    if (this.fixedIn) makeUndoableFrom(this.fixedIn, converted, movesIn(edit));
    return { applied: await applyAndSave(converted) };
  }

  async stop(): Promise<void> {
    if (this.client?.isRunning()) await this.client.stop();
  }
}
