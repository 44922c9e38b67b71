import { spawnSync } from 'node:child_process';
import { constants } from 'node:os';

/** Servers whose process trees must not outlive this process. */
export const liveTrees = new Set<number>();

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

export function endTreesOnExit(): void {
  process.on('exit', () => liveTrees.forEach((pid) => signalTree(pid, 'SIGKILL')));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
