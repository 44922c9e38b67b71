// What one run of the command costs.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { CLI } from './language-servers.mjs';

const TIMEOUT_MS = 60_000;
const CPU_TIME = path.join(import.meta.dirname, 'cpu-time.cjs');

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** In milliseconds. `cpu` leaves out the programs that the command starts, such as git. */
export function commandTime(command, cwd, home) {
  const start = performance.now();
  const { status, error, output } = spawnSync(
    process.execPath,
    ['--require', CPU_TIME, CLI, ...command],
    {
      cwd,
      env: { HOME: home, PATH: process.env.PATH },
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
      timeout: TIMEOUT_MS,
      killSignal: 'SIGKILL',
    },
  );
  // Exit code 1 means findings.
  if (status !== 0 && status !== 1)
    throw new Error(`${command.join(' ')} failed in ${cwd}: ${error ?? output[2]}`);
  return { wall: performance.now() - start, cpu: Number(output[3]) };
}
