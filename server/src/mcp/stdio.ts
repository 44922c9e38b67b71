import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import spawn from 'cross-spawn';
import { isRecord } from '../core/text/records';
import { ErrorOutput } from './error-output';
import { withExactNumbers } from './exact-numbers';
import { MAX_MESSAGE_BYTES, MESSAGE_TOO_LARGE, ServerFailure } from './host';
import type { Command } from './launch';
import { liveTrees, signalTree } from './process-tree';
import { readLines } from './read-lines';
import { repairMessage } from './repair-message';

export interface StdioEvents {
  stderr(line: string): void;
  stray(line: string): void;
  /** A reply broke JSON-RPC, and was understood all the same. */
  repaired(warning: string): void;
  /** The server broke the protocol or a limit, and cannot go on. */
  fatal(failure: ServerFailure): void;
  running(pid: number, isRunning: boolean): void;
  /** The server did not exit by itself when it was stopped. A later note includes the earlier. */
  signalled(note: string): void;
  /** Quotes the server's text without its secrets. */
  quote(text: string): string;
}

const DRAIN_MS = 500;
/** How long a server has to exit after the end of its input, and then after SIGTERM. */
const AFTER_INPUT_MS = 2000;
const AFTER_SIGNAL_MS = 1500;
const OUTLASTED_INPUT = `The server was still running ${AFTER_INPUT_MS / 1000} s after the end of its input`;
const FIRST_SIGNAL = process.platform === 'win32' ? 'was ended' : 'was sent SIGTERM';
const MOST_ERROR_LINE_BYTES = 64 * 1024;
const MESSAGE_START = /\{\s*"(jsonrpc|result|id|error)"/;

function parseMessage(line: string): JSONRPCMessage | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) && value.jsonrpc === '2.0' ? (value as JSONRPCMessage) : undefined;
  } catch {
    return undefined;
  }
}

function startCause(
  { label, file, isFromGit }: Command,
  { code, message }: NodeJS.ErrnoException,
): string {
  const name = JSON.stringify(label);
  if (code === 'EACCES' && isFromGit)
    return `The command ${name} is not executable in git. Run git update-index --chmod=+x on it, and commit.`;
  if (code === 'ENOENT' && isFromGit && !fs.existsSync(file))
    return `The command ${name} is not in the installed copy. Run git add on it, or correct "command".`;
  if (code === 'EACCES')
    return `The command ${name} is not executable. Give it the execute permission (chmod +x).`;
  if (code !== 'ENOENT') return `The command ${name} could not be started (${code ?? message}).`;
  if (!label.startsWith('./'))
    return `The command ${name} was not found on the PATH. Install it, or correct "command".`;
  if (fs.existsSync(file))
    return `The interpreter of ${name} was not found. Check its #! line, and that the file has no Windows line ends.`;
  return `The command ${name} was not found in the plugin. Build it, or correct "command".`;
}

/** The SDK's own transport hides exit codes and stray output, and leaves grandchildren running. */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** How the process ended, when it did so by itself. */
  exit?: string;
  readonly errorOutput = new ErrorOutput();
  /** Standard output that no line end has followed yet. */
  unfinished = (): string => '';
  private child?: ChildProcessWithoutNullStreams;
  private ended: Promise<unknown> = Promise.resolve();
  /** Resolves when the process has exited and none of its children holds its output open. */
  private drained: Promise<unknown> = Promise.resolve();
  private askingToExit?: Promise<void>;
  private closing?: Promise<void>;

  constructor(
    private readonly command: Command,
    private readonly events: StdioEvents,
  ) {}

  // The SDK takes a transport for stdio when it has these two.
  get pid(): number | undefined {
    return this.child?.pid;
  }

  get stderr(): Readable | undefined {
    return this.child?.stderr;
  }

  async start(): Promise<void> {
    const { file, args, cwd, env } = this.command;
    const child = spawn(file, args, {
      cwd,
      env,
      detached: process.platform !== 'win32',
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
    const { pid } = child;
    this.child = child;
    // On Windows a missing command is noticed only after a shell has started.
    child.on('error', (error) => {
      if (pid !== undefined) this.events.fatal(new ServerFailure(startCause(this.command, error)));
    });
    if (pid === undefined) {
      const [error] = await once(child, 'error');
      throw new ServerFailure(startCause(this.command, error));
    }
    liveTrees.set(pid, () => this.abandon());
    this.events.running(pid, true);
    child.stdin.on('error', () => undefined);
    this.unfinished = readLines(
      child.stdout,
      MAX_MESSAGE_BYTES,
      (line) => this.receive(line),
      () => this.events.fatal(new ServerFailure(MESSAGE_TOO_LARGE)),
    );
    const noteError = (line: string): void => this.noteError(line);
    readLines(child.stderr, MOST_ERROR_LINE_BYTES, noteError, noteError);
    this.drained = new Promise((resolve) => child.once('close', resolve));
    this.ended = this.cleanUpAfter(child, pid);
  }

  /** Resolves when the process has exited, its tree is ended and its output is read. */
  private async cleanUpAfter(child: ChildProcessWithoutNullStreams, pid: number): Promise<void> {
    await new Promise<void>((resolve) => {
      child.once('exit', (code, signal) => {
        if (!this.closing)
          this.exit = signal ? `was ended by ${signal}` : `exited with code ${code}`;
        resolve();
      });
    });
    // A launcher such as npx may exit while the server behind it is still saving.
    await this.askingToExit;
    signalTree(pid, 'SIGKILL');
    await this.drainsWithin(DRAIN_MS);
    liveTrees.delete(pid);
    this.events.running(pid, false);
    // A child that has left the group may still hold the pipes.
    child.stdout.destroy();
    child.stderr.destroy();
    this.onclose?.();
  }

  private drainsWithin(ms: number): Promise<boolean> {
    return Promise.race([this.drained.then(() => true), sleep(ms, false, { ref: false })]);
  }

  private noteError(written: string): void {
    const line = stripVTControlCharacters(written);
    this.events.stderr(line);
    this.errorOutput.add(line);
  }

  private deliver(message: JSONRPCMessage): void {
    const repair = repairMessage(message);
    if (repair) this.events.repaired(repair.warning);
    this.onmessage?.((repair?.message ?? message) as JSONRPCMessage);
  }

  private receive(line: string): void {
    if (line.trim() === '') return;
    const message = parseMessage(line);
    if (message) return this.deliver(message);
    const start = line.search(MESSAGE_START);
    const corruptsMessage = start > 0 && parseMessage(line.slice(start)) !== undefined;
    if (!corruptsMessage) return this.events.stray(line);
    this.events.fatal(
      new ServerFailure(
        `The server printed ${this.events.quote(line.slice(0, start))} on standard output without a line end, which corrupts its next message. Log to standard error instead.`,
      ),
    );
  }

  send(message: JSONRPCMessage): Promise<void> {
    // A server that asks and never reads would have our answers pile up.
    if ((this.child?.stdin.writableLength ?? 0) < MAX_MESSAGE_BYTES)
      this.child?.stdin.write(`${withExactNumbers(JSON.stringify(message))}\n`);
    return Promise.resolve();
  }

  /** The order that MCP prescribes: the end of input, then SIGTERM, then SIGKILL. */
  private async askToExit(child: ChildProcessWithoutNullStreams, pid: number): Promise<void> {
    // Its output is thrown away but stays open, since a broken pipe would end it early.
    child.stdout.removeAllListeners('data').resume();
    child.stdin.end();
    if (await this.drainsWithin(AFTER_INPUT_MS)) return;
    const note = `${OUTLASTED_INPUT}, and ${FIRST_SIGNAL}.`;
    this.events.signalled(note);
    signalTree(pid, 'SIGTERM');
    if (await this.drainsWithin(AFTER_SIGNAL_MS)) return;
    this.events.signalled(`${note} It was killed ${AFTER_SIGNAL_MS / 1000} s later.`);
    signalTree(pid, 'SIGKILL');
  }

  private async stop(): Promise<void> {
    const { child, pid } = this;
    if (!child || pid === undefined || !liveTrees.has(pid)) return;
    this.askingToExit = this.askToExit(child, pid);
    await this.ended;
  }

  /** Closes for our own exit, which is no failure of the server to report. */
  private abandon(): Promise<void> {
    this.onclose = undefined;
    return this.close();
  }

  close(): Promise<void> {
    this.closing ??= this.stop();
    return this.closing;
  }
}
