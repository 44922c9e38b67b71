// Other makers' checkers beside ours, each run once in every repository, without a network.
import { spawnSync } from 'node:child_process';
import { isRoot, onPath } from '../editor/setup.mjs';
import { installClients } from '../verify-clients/clients.mjs';
import { scratchFolder } from '../write-files.mjs';
import { median } from './command-time.mjs';
import { figure, time } from './compare.mjs';
import { CLI } from './language-servers.mjs';

const ROUNDS = 3;
const home = scratchFolder();

function runOffline(command, cwd) {
  const { status, error, stdout, stderr } = spawnSync(
    'unshare',
    [isRoot ? '-n' : '-rn', ...command],
    { cwd, env: { HOME: home, PATH: process.env.PATH }, encoding: 'utf8', maxBuffer: 1 << 28 },
  );
  // Exit code 1 means findings, if there is a report.
  if ((status !== 0 && status !== 1) || !stdout)
    throw new Error(`${command.join(' ')} failed in ${cwd}: ${error ?? stderr}`);
  return stdout;
}

function skillsaw() {
  const program = process.env.PLUGLENS_SKILLSAW ?? onPath('skillsaw');
  if (!program) return { name: 'skillsaw', absent: 'not on the PATH or in PLUGLENS_SKILLSAW' };
  return {
    name: `${runOffline([program, '--version'], home).trim()}, \`lint\``,
    // Without these options it runs code that the repository or another package brings.
    command: [program, 'lint', '--no-custom-rules', '--no-plugins', '.'],
  };
}

function claudeCode() {
  const { name, version, program } = installClients().find(({ id }) => id === 'claude-code');
  return {
    name: `${name} ${version}, \`plugin validate\``,
    command: [program, 'plugin', 'validate', '.'],
  };
}

export async function printOtherCheckers(repositories) {
  if (!onPath('unshare')) {
    console.log('The other checkers are left out: cutting off their network needs `unshare`.');
    return;
  }
  const ours = { name: 'Pluglens, `check`', command: [process.execPath, CLI, 'check'] };
  const checkers = [ours, claudeCode(), skillsaw()].map((each) => ({ ...each, times: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { command, times } of checkers.filter(({ absent }) => !absent))
      times.push(await time(() => repositories.map((root) => runOffline(command, root))));
  }
  console.log(
    `| Checker | One run in each of the ${repositories.length} repositories |\n|---|---|`,
  );
  for (const { name, absent, times } of checkers)
    console.log(`| ${name} | ${absent ? `left out: ${absent}` : `${figure(median(times))} ms`} |`);
}
