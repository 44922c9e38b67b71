import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { figure } from '../core/text/words';
import { isTooDeep } from './depth';
import { withExactNumbers } from './exact-numbers';
import { MAX_ITEMS, ServerFailure } from './host';
import type { Log } from './log';
import { refusalIn } from './result';

const FLOOD_WINDOW_MS = 10_000;

/** Logs the messages of a session, and notices a flood. */
export class Traffic {
  /** What the server has asked for and not got, since this was last cleared. */
  refusal?: string;
  private unasked = { since: 0, count: 0 };

  constructor(
    private readonly log: Log,
    private readonly fatal: (failure: ServerFailure) => void,
  ) {}

  countUnasked(): void {
    if (Date.now() - this.unasked.since > FLOOD_WINDOW_MS)
      this.unasked = { since: Date.now(), count: 0 };
    this.unasked.count++;
    if (this.unasked.count !== MAX_ITEMS) return;
    const message = `The server floods its output: over ${figure(MAX_ITEMS)} lines or messages in 10 s that nobody asked for. It was cut off.`;
    this.fatal(new ServerFailure(message));
  }

  sent(message: JSONRPCMessage): void {
    this.log.add('→', withExactNumbers(JSON.stringify(message)));
  }

  received(message: JSONRPCMessage): void {
    if ('method' in message) this.countUnasked();
    if (isTooDeep(message)) return this.log.add('←', '(a message nested too deeply to show)');
    this.log.add('←', JSON.stringify(message));
    this.refusal ??= refusalIn(message);
  }
}
