import { setTimeout as sleep } from 'node:timers/promises';

const AT_ONCE = 8;
const TURN_MS = 1000;

/** Lets a few servers start at a time. One that is slow gives up its turn, so it delays nobody for long. */
export class Gate {
  private active = 0;
  private readonly queue: (() => void)[] = [];

  async pass(start: () => Promise<void>): Promise<void> {
    if (this.active >= AT_ONCE) await new Promise<void>((resolve) => this.queue.push(resolve));
    else this.active++;
    const started = start();
    await Promise.race([started, sleep(TURN_MS, undefined, { ref: false })]);
    const next = this.queue.shift();
    if (next) next();
    else this.active--;
    return started;
  }
}
