import type { JSONRPCMessage, Tool } from '@modelcontextprotocol/client';
import { maskResult } from '../core/secrets/answers';
import { recordIn } from '../core/text/records';
import { figure, shorten } from '../core/text/words';
import type { Live, LiveTool } from '../protocol';
import { diagnose, wantsNewEra } from './causes';
import { Connection, PROBE_MS, remoteTransport, type Watcher } from './connection';
import { isTooDeep, refuseTooDeep } from './depth';
import { withExactNumbers } from './exact-numbers';
import { type Host, type Launch, MAX_ITEMS, ServerFailure } from './host';
import { type Http, httpFor } from './http';
import { needsSignIn } from './http-causes';
import { commandFor } from './launch';
import { checkedTools, listAll } from './lists';
import { Log, Secrets } from './log';
import { SignIn } from './oauth';
import { shownOffers } from './offers';
import { type CallOutcome, checkOutput, refusalIn } from './result';
import { StdioTransport } from './stdio';

const FLOOD_WINDOW_MS = 10_000;
const MOST_SIGN_INS = 3;
const SIGN_IN_MS = 10 * 60_000;
const MOST_CAUSE_LENGTH = 2000;

/** One consented server, from its start until it is stopped. */
export class Session {
  live: Live = { status: 'connecting', tools: [], prompts: [], resources: [] };
  readonly secrets: Secrets;
  readonly log: Log;
  /** The tools unmasked, in the order of `live.tools`. They never leave the session. */
  private toolsAsSent: LiveTool[] = [];
  private connection?: Connection;
  private http?: Http;
  private readonly signIn?: SignIn;
  private step = 'the start';
  private closing?: Promise<void>;
  private unasked = { since: 0, count: 0 };
  private refusal?: string;
  private listing: 'idle' | 'busy' | 'again' = 'busy';
  /** Whatever is waiting for the server. A fatal event rejects them all. */
  private readonly waiting = new Set<(error: Error) => void>();

  constructor(
    private readonly launch: Launch,
    private readonly host: Host,
  ) {
    const { grant } = launch;
    this.secrets = new Secrets(launch);
    this.log = new Log(this.secrets);
    if (grant.auth?.tokens || grant.redirectUrl)
      this.signIn = new SignIn(grant, host, this.secrets);
  }

  private update(change: Partial<Live>): void {
    this.live = { ...this.live, ...change };
    this.host.changed?.(this.live);
  }

  private enter(step: string): void {
    this.step = step;
    if (this.live.status === 'connecting') this.update({ detail: `waiting for ${step}` });
  }

  private fatal = (failure: Error): void => {
    if (this.waiting.size === 0 || this.live.status === 'connected') void this.fail(failure);
    for (const reject of this.waiting) reject(failure);
  };

  private countUnasked(): void {
    if (Date.now() - this.unasked.since > FLOOD_WINDOW_MS)
      this.unasked = { since: Date.now(), count: 0 };
    this.unasked.count++;
    if (this.unasked.count !== MAX_ITEMS) return;
    const message = `The server floods its output: over ${figure(MAX_ITEMS)} lines or messages in 10 s that nobody asked for. It was cut off.`;
    this.fatal(new ServerFailure(message));
  }

  private noteStray(line: string): void {
    this.log.add('stdout', line);
    this.countUnasked();
    if (this.live.stray) return;
    this.update({
      stray: `The server printed ${this.secrets.quote(line)} on standard output, which is for MCP messages only, so some clients will drop it. Log to standard error instead.`,
    });
  }

  private noteRepair(warning: string): void {
    if (!this.live.stray) this.update({ stray: warning });
  }

  private readonly watcher: Watcher = {
    sent: (message) => this.log.add('→', withExactNumbers(JSON.stringify(message))),
    received: (message: JSONRPCMessage) => {
      if ('method' in message) this.countUnasked();
      if (isTooDeep(message)) return this.log.add('←', '(a message nested too deeply to show)');
      this.log.add('←', JSON.stringify(message));
      this.refusal ??= refusalIn(message);
    },
    listChanged: () => void this.relist(),
  };

  private newConnection(probeMs: number | undefined): Connection {
    const { entry, root, grant } = this.launch;
    if (this.closing) throw new ServerFailure('The server was stopped.');
    if (entry.type !== 'stdio') {
      this.http ??= httpFor(entry, grant, (line) => this.log.add('http', line), this.fatal);
      return new Connection(
        remoteTransport(entry, this.http, this.signIn),
        entry.type === 'sse' ? undefined : probeMs,
        this.watcher,
      );
    }
    const transport = new StdioTransport(commandFor(entry, root, grant), {
      stderr: (line) => this.log.add('stderr', line),
      stray: (line) => this.noteStray(line),
      repaired: (warning) => this.noteRepair(warning),
      fatal: this.fatal,
      running: (pid, isRunning) => this.host.running?.(pid, isRunning),
      quote: (text) => this.secrets.quote(text),
    });
    return new Connection(transport, probeMs, this.watcher);
  }

  private async attempt(probeMs: number | undefined): Promise<void> {
    await this.connection?.close();
    this.connection = this.newConnection(probeMs);
    await this.connection.open(2 * this.launch.grant.timeoutMs);
    this.connection.client.onclose = () =>
      this.fatal(new Error('the server closed the connection'));
  }

  private get process(): StdioTransport | undefined {
    const transport = this.connection?.transport;
    return transport instanceof StdioTransport ? transport : undefined;
  }

  private async open(): Promise<void> {
    const { timeoutMs } = this.launch.grant;
    const isStdio = this.launch.entry.type === 'stdio';
    const probeMs = isStdio ? Math.min(PROBE_MS, timeoutMs / 3) : 2 * timeoutMs;
    this.enter('the handshake');
    try {
      await this.attempt(probeMs);
    } catch (error) {
      // A slow start looks like an old server, and some old servers exit on the probe.
      if (wantsNewEra(error)) await this.attempt(2 * timeoutMs);
      else if (this.process?.exit) await this.attempt(undefined);
      else throw error;
    }
  }

  private async list(): Promise<void> {
    const client = this.connection?.client;
    if (!client) return;
    const offers = client.getServerCapabilities() ?? {};
    const fetchList = async (
      offered: unknown,
      method: string,
      key: string,
    ): Promise<Record<string, unknown>[]> => {
      if (!offered) return [];
      this.enter(method);
      return listAll(client, method, key, 2 * this.launch.grant.timeoutMs);
    };
    const tools = await fetchList(offers.tools, 'tools/list', 'tools');
    const prompts = await fetchList(offers.prompts, 'prompts/list', 'prompts');
    const resources = [
      ...(await fetchList(offers.resources, 'resources/list', 'resources')),
      ...(await fetchList(offers.resources, 'resources/templates/list', 'resourceTemplates')),
    ];
    const isOldEra = client.getProtocolEra() !== 'modern';
    const overHttp = !this.process;
    const checked = checkedTools(tools, isOldEra, overHttp);
    if (this.closing) return;
    this.toolsAsSent = checked;
    this.update({
      status: 'connected',
      detail: undefined,
      protocol: client.getNegotiatedProtocolVersion(),
      ...shownOffers({ tools: checked, prompts, resources }, this.secrets),
    });
  }

  /** Bounds work by fatal events and by a deadline of our own, since the SSE transport ignores the SDK's. */
  private guarded<T>(work: () => Promise<T>, ms = this.launch.grant.timeoutMs): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      const timer = setTimeout(() => {
        const message = `The server did not answer ${this.step} within ${ms / 1000} s.`;
        end(new ServerFailure(message, true));
      }, ms);
      const settle = (): void => {
        clearTimeout(timer);
        this.waiting.delete(end);
      };
      const end = (error: Error): void => {
        settle();
        reject(error);
      };
      this.waiting.add(end);
      work().then(resolve, end).finally(settle);
    });
  }

  /** Runs the work again after a sign-in, if the user asked for one. Time spent in the browser is not the server's. */
  private async signedIn<T>(work: () => Promise<T>): Promise<T> {
    for (let signIns = 0; signIns < MOST_SIGN_INS; signIns++) {
      try {
        return await this.guarded(work);
      } catch (error) {
        const { signIn } = this;
        const transport = this.connection?.transport;
        if (!signIn?.isWaiting || !transport || !('finishAuth' in transport)) throw error;
        this.enter('the sign-in');
        await this.guarded(() => signIn.complete(transport), SIGN_IN_MS);
      }
    }
    return await this.guarded(work);
  }

  /** Resolves when the server has connected or failed. It never rejects. */
  async connect(): Promise<void> {
    try {
      await this.signedIn(async () => {
        await this.open();
        await this.list();
      });
      const changedMeanwhile = this.listing === 'again';
      this.listing = 'idle';
      if (changedMeanwhile) void this.relist();
    } catch (error) {
      await this.fail(error);
    }
  }

  private async relist(): Promise<void> {
    const wasIdle = this.listing === 'idle';
    this.listing = 'again';
    // The listing that is under way will go round once more.
    if (!wasIdle) return;
    while (this.listing === 'again' && !this.closing) {
      this.listing = 'busy';
      await this.guarded(() => this.list()).catch((error: unknown) => this.fail(error));
    }
    this.listing = 'idle';
  }

  private causeOf(error: unknown): Promise<string> {
    return diagnose(error, {
      entry: this.launch.entry,
      process: this.process,
      http: this.http,
      step: this.step,
      secrets: this.secrets,
      wasConnected: this.live.status === 'connected',
    });
  }

  private async fail(error: unknown): Promise<void> {
    if (this.closing) return;
    const status = needsSignIn(error) ? 'needs-auth' : 'failed';
    const cause =
      status === 'needs-auth'
        ? 'The server needs you to sign in (HTTP 401), or to send a key in a header.'
        : await this.causeOf(error);
    if (this.closing) return;
    const detail = shorten(this.secrets.clean(cause), MOST_CAUSE_LENGTH);
    this.log.add('failed', detail);
    this.update({ status, detail, tools: [], prompts: [], resources: [] });
    await this.close();
  }

  async call(
    name: string,
    args: Record<string, unknown>,
    signal?: AbortSignal,
  ): Promise<CallOutcome> {
    const client = this.connection?.client;
    const index = this.live.tools.findIndex((each) => each.name === name && each.usable);
    const tool = this.toolsAsSent[index];
    if (!client || !tool)
      return { failure: 'The server is not connected, or no longer has this tool.' };
    this.refusal = undefined;
    this.enter('the call');
    const over = new AbortController();
    signal?.addEventListener('abort', () => over.abort());
    try {
      // Without the outputSchema the SDK hands over a result that breaks it, which the author needs to see.
      const options = {
        toolDefinition: { ...tool.definition, outputSchema: undefined } as Tool,
        timeout: 2 * this.launch.grant.timeoutMs,
        signal: over.signal,
      };
      const request = { name: tool.name, arguments: args };
      const result = recordIn(await this.signedIn(() => client.callTool(request, options)));
      refuseTooDeep(result, 'the call');
      // Checked before it is masked, since a mask may well break the schema.
      const checked = checkOutput(result, tool.definition, (text) =>
        this.secrets.mask(text, 'data'),
      );
      return {
        result: maskResult(result, this.secrets),
        refusal: this.refusal,
        ...checked,
      };
    } catch (error) {
      over.abort();
      const cause = await this.causeOfFailedCall(error, signal);
      return {
        failure: shorten(this.secrets.clean(cause), MOST_CAUSE_LENGTH),
        refusal: this.refusal,
      };
    }
  }

  private async causeOfFailedCall(error: unknown, signal?: AbortSignal): Promise<string> {
    if (signal?.aborted) return 'The call was cancelled.';
    if (needsSignIn(error)) return 'The server needs you to sign in again for this tool.';
    return this.causeOf(error);
  }

  private async disconnect(): Promise<void> {
    await this.connection?.close();
    await this.http?.close();
  }

  close(): Promise<void> {
    this.closing ??= this.disconnect();
    for (const reject of this.waiting) reject(new ServerFailure('The server was stopped.'));
    return this.closing;
  }
}
