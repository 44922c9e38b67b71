// What ten times the input costs, in CPU time. Usage: npm run bench:growth [-- case…]
import fs from 'node:fs';
import path from 'node:path';
import { scratchFolder, write } from '../write-files.mjs';
import { commandTime, median } from './command-time.mjs';
import { LARGE_INPUTS } from './large-inputs.mjs';

const ROUNDS = 3;
const scratch = scratchFolder();

/** Each run gets new files, since some commands change them. */
function cpuTime({ command, files }, size) {
  const cwd = write(fs.mkdtempSync(path.join(scratch, 'plugin-')), files(size));
  const { cpu } = commandTime(command, cwd, scratch);
  fs.rmSync(cwd, { recursive: true });
  return cpu;
}

function medianTime(input, size) {
  const times = Array.from({ length: ROUNDS }, () => cpuTime(input, size));
  return Math.round(median(times));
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
