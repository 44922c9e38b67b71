import { spawnSync } from 'node:child_process';
import { constants } from 'node:os';

/** Servers whose process trees must not outlive this process, each with the way to close it in good order. */
export const liveTrees = new Map<number, () => Promise<void>>();

/** Each server leads a process group, so this reaches what `npx` or a shell has started too. */
export function signalTree(pid: number, signal: 'SIGTERM' | 'SIGKILL'): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch {
    // The group has ended already.
  }
}

let isLeaving = false;

/** Lets each server save its work first. Asked a second time, it exits at once. */
export async function closeTreesAndExit(code: number): Promise<void> {
  if (!isLeaving) {
    isLeaving = true;
    await Promise.allSettled([...liveTrees.values()].map((close) => close()));
  }
  process.exit(code);
}

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

export function killTreesOnExit(): void {
  process.on('exit', () => {
    for (const pid of liveTrees.keys()) signalTree(pid, 'SIGKILL');
  });
}

let isListening = false;

export function endTreesOnExit(): void {
  // A second listener would take one Ctrl+C for two.
  if (isListening) return;
  isListening = true;
  killTreesOnExit();
  for (const signal of STOP_SIGNALS)
    process.on(signal, () => void closeTreesAndExit(128 + constants.signals[signal]));
}
