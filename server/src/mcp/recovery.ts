import { setTimeout as sleep } from 'node:timers/promises';

/** A stopped server's sockets close one by one, and a new attempt must not pick one of them. */
const SETTLE_MS = 100;
const FIRST_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 60_000;

/** Decides when to look for a remote server that may have stopped or restarted. */
export class Recovery {
  private running?: Promise<void>;
  private timer?: NodeJS.Timeout;
  private delayMs = FIRST_DELAY_MS;
  private lastLoss = 0;

  /** `recover` never rejects. */
  constructor(private readonly recover: () => Promise<void>) {}

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  /** Joins the recovery that is under way, if there is one. */
  now(): Promise<void> {
    this.cancel();
    this.running ??= sleep(SETTLE_MS)
      .then(this.recover)
      .finally(() => {
        this.running = undefined;
      });
    return this.running;
  }

  /** Leaves a restarting server time to come back, and more for one that keeps ending its streams. */
  soon(): void {
    if (this.timer) return;
    const isRepeat = Date.now() - this.lastLoss < 2 * this.delayMs + FIRST_DELAY_MS;
    this.delayMs = isRepeat ? Math.min(2 * this.delayMs, LONGEST_DELAY_MS) : FIRST_DELAY_MS;
    this.lastLoss = Date.now();
    this.timer = setTimeout(() => void this.now(), this.delayMs).unref();
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
