import type { AuthState, GivenClient, Grant, Live, ServerEntry } from '../protocol';

export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
export const MAX_ITEMS = 10_000;
export const MESSAGE_TOO_LARGE =
  "The server sent a message over Pluglens's limit of 16 MiB, and was cut off.";

/** One entry that a host has consented to run. */
export interface Launch {
  root: string;
  /** The server's name, for messages. */
  id?: string;
  entry: ServerEntry;
  grant: Grant;
  /** The root is a copy of what git tracks, so a fault of its files is cured in git. */
  isFromGit?: boolean;
}

/** What a running session needs from the extension or the command line. */
export interface Host {
  changed?(live: Live): void;
  /** A process group began or ended, so that the host can end it should this process die. */
  running?(pid: number, isRunning: boolean): void;
  /** Gives scratch paths short names in a failure's cause, before its lines are cut. */
  rename?(text: string): string;
  authorize?(url: string): Promise<string>;
  askClient?(issuer: string): Promise<GivenClient | null>;
  saveAuth?(state: AuthState): void;
}

/** A failure whose message is already in the author's words. */
export class ServerFailure extends Error {
  constructor(
    message: string,
    readonly isTimeout = false,
  ) {
    super(message);
  }
}
