// What ten times the input costs, in CPU time. Usage: npm run bench:growth [-- case…]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { scratchFolder, write } from '../write-files.mjs';
import { CLI } from './language-servers.mjs';
import { LARGE_INPUTS } from './large-inputs.mjs';

const ROUNDS = 3;
const TIMEOUT_MS = 60_000;
const CPU_TIME = path.join(import.meta.dirname, 'cpu-time.cjs');
const scratch = scratchFolder();

/** Each run gets new files, since some commands change them. */
function cpuTime({ command, files }, size) {
  const cwd = write(fs.mkdtempSync(path.join(scratch, 'plugin-')), files(size));
  const { status, error, output } = spawnSync(
    process.execPath,
    ['--require', CPU_TIME, CLI, ...command],
    {
      cwd,
      env: { HOME: scratch, PATH: process.env.PATH },
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
      timeout: TIMEOUT_MS,
      killSignal: 'SIGKILL',
    },
  );
  fs.rmSync(cwd, { recursive: true });
  // Exit code 1 means findings.
  if (status !== 0 && status !== 1)
    throw new Error(`${command.join(' ')} failed at size ${size}: ${error ?? output[2]}`);
  return Number(output[3]);
}

function medianTime(input, size) {
  const times = Array.from({ length: ROUNDS }, () => cpuTime(input, size));
  return Math.round(times.sort((a, b) => a - b)[ROUNDS >> 1]);
}

function row(input) {
  const small = medianTime(input, input.size / 10);
  const large = medianTime(input, input.size);
  const figure = (value) => value.toLocaleString('en');
  const cells = [
    `\`${input.command.join(' ')}\``,
    `${figure(input.size)} ${input.counts}`,
    `${figure(small)} ms`,
    `${figure(large)} ms`,
    `${(large / small).toFixed(1)}×`,
  ];
  return `| ${cells.join(' | ')} |`;
}

const known = Object.keys(LARGE_INPUTS);
const given = process.argv.slice(2);
const unknown = given.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no case "${unknown}". The cases are ${known.join(', ')}.`);

console.log('| Command | Input | A tenth of it | All of it | Growth |\n|---|---|---|---|---|');
for (const name of given.length > 0 ? given : known) console.log(row(LARGE_INPUTS[name]));
