import { ServerFailure } from './host';

/** Whether the work is done in time. Its timer keeps the process alive, so the answer always comes. */
export async function endsWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, ms, false);
  });
  try {
    return await Promise.race([work.then(() => true), late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Whatever is waiting for a server. Each has a deadline of our own, since the SSE transport ignores the SDK's. */
export class Waits {
  private readonly waiting = new Set<(error: Error) => void>();

  /** `step` names what is waited for, at the time when it is overdue. */
  constructor(private readonly step: () => string) {}

  get isEmpty(): boolean {
    return this.waiting.size === 0;
  }

  rejectAll(error: Error): void {
    for (const reject of this.waiting) reject(error);
  }

  bound<T>(work: () => Promise<T>, ms: number): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      const timer = setTimeout(() => {
        const message = `The server did not answer ${this.step()} within ${ms / 1000} s.`;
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
}
