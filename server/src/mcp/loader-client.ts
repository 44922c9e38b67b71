import { fork } from 'node:child_process';
import path from 'node:path';
import {
  type CancellationToken,
  createMessageConnection,
  IPCMessageReader,
  IPCMessageWriter,
  type MessageConnection,
} from 'vscode-languageserver/node';
import { type AuthState, type Live, TRIAL_STEP, type TrialStep } from '../protocol';
import type { Host, Launch } from './host';
import { signalGroup } from './process-tree';
import type { CallOutcome } from './result';

/** A session that runs in the loader's process. */
export interface RemoteSession {
  /** Resolves when the server has connected, failed or been stopped. */
  settled: Promise<void>;
  call(tool: string, args: Record<string, unknown>, token: CancellationToken): Promise<CallOutcome>;
  /** It still answers after a stop. */
  log(): Promise<string>;
  stop(): Promise<void>;
}

const LOST = "Pluglens's loader ended unexpectedly. Restart the server.";

/** Forks the loader on first use, and again after it has died. */
export class Loader {
  private running?: MessageConnection;
  private readonly hosts = new Map<number, Host>();
  private handles = 0;
  onTrialStep?: (step: TrialStep) => void;

  private start(): MessageConnection {
    if (this.running) return this.running;
    // Detached, so that a signal to our own process group leaves it time to end the servers.
    const child = fork(path.join(__dirname, 'loader.js'), {
      execArgv: ['--no-warnings'],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      detached: process.platform !== 'win32',
    });
    const connection = createMessageConnection(
      new IPCMessageReader(child),
      new IPCMessageWriter(child),
    );
    const trees = new Set<number>();
    connection.onNotification('changed', ({ handle, live }: { handle: number; live: Live }) =>
      this.hosts.get(handle)?.changed?.(live),
    );
    connection.onNotification(
      'saveAuth',
      ({ handle, state }: { handle: number; state: AuthState }) =>
        this.hosts.get(handle)?.saveAuth?.(state),
    );
    connection.onNotification(
      'running',
      ({ pid, isRunning }: { pid: number; isRunning: boolean }) => {
        if (isRunning) trees.add(pid);
        else trees.delete(pid);
      },
    );
    connection.onRequest(
      'authorize',
      ({ handle, url }: { handle: number; url: string }) =>
        this.hosts.get(handle)?.authorize?.(url) ?? '',
    );
    connection.onRequest(
      'askClient',
      ({ handle, issuer }: { handle: number; issuer: string }) =>
        this.hosts.get(handle)?.askClient?.(issuer) ?? null,
    );
    connection.onNotification(TRIAL_STEP, (step: TrialStep) => this.onTrialStep?.(step));
    const noteLoss = (): void => {
      // On Windows the servers have ended with the loader, and their ids are free for others.
      for (const pid of trees) signalGroup(pid, 'SIGKILL');
      this.running = undefined;
      connection.dispose();
      for (const host of this.hosts.values())
        host.changed?.({ status: 'failed', detail: LOST, tools: [], prompts: [], resources: [] });
      this.hosts.clear();
    };
    child.once('exit', noteLoss);
    // A loader that could not be started never exits.
    child.on('error', () => {
      if (child.pid === undefined) noteLoss();
    });
    connection.listen();
    this.running = connection;
    return connection;
  }

  newHandle(): number {
    this.handles++;
    return this.handles;
  }

  /** For the loader's work other than sessions. */
  ask<T>(method: string, params: object, token?: CancellationToken): Promise<T> {
    const connection = this.start();
    if (!token) return connection.sendRequest(method, params);
    return connection.sendRequest(method, params, token);
  }

  connect(launch: Launch, host: Host): RemoteSession {
    const connection = this.start();
    const handle = this.newHandle();
    this.hosts.set(handle, host);
    const ask = async <T>(
      method: string,
      params: object,
      whenLost: T,
      token?: CancellationToken,
    ): Promise<T> => {
      try {
        return await (token
          ? connection.sendRequest<T>(method, { handle, ...params }, token)
          : connection.sendRequest<T>(method, { handle, ...params }));
      } catch {
        return whenLost;
      }
    };
    let lastLog: Promise<string> | undefined;
    return {
      settled: ask('connect', { launch }, undefined),
      call: (tool, args, token) =>
        ask<CallOutcome>('call', { tool, args }, { failure: LOST }, token),
      log: () => lastLog ?? ask('log', {}, `${LOST}\n`),
      stop: async () => {
        this.hosts.delete(handle);
        lastLog ??= ask('stop', {}, `${LOST}\n`);
        await lastLog;
      },
    };
  }
}
