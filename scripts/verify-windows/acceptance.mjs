// Runs the acceptance groups in ../shared on the command under Wine.
// The judge stays on Linux, because it needs tar and git to make its cases.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ROOT } from '../editor/setup.mjs';
import { scratchFolder, write } from '../write-files.mjs';

export const ACCEPTANCE = path.join(ROOT, '..', 'shared', 'acceptance');
export const GROUPS = [
  'load',
  'corpus',
  'traps',
  'fixes',
  'repository',
  'installed',
  'real-repositories',
];

/** The judge runs the `pluglens` of the project in its working folder. */
function standInProject() {
  const bin = { pluglens: path.join(ROOT, 'scripts', 'verify-windows', 'pluglens.mjs') };
  return write(scratchFolder(), { 'package.json': JSON.stringify({ bin }) });
}

/** A group's cases, as [title, files, outcome]. The groups of real plugins have none. */
async function casesOf(group) {
  const plugins = await import(path.join(ACCEPTANCE, 'cases.mjs'));
  const repositories = await import(path.join(ACCEPTANCE, 'repository-cases.mjs'));
  return plugins[group] ?? repositories[group] ?? [];
}

/** Why Wine cannot show a case, if it cannot. */
function obstacleTo([, files, outcome]) {
  if (Object.values(files).some((content) => typeof content?.link === 'string'))
    return 'Wine shows a symbolic link as its target';
  if (outcome.git) return 'Wine has no git.exe';
  if (outcome.finds?.some(({ says }) => says?.test('executable')))
    return 'Windows has no POSIX modes';
  return undefined;
}

/** The judge runs every case. One that fails for what Wine lacks is named, and counted as left out. */
export async function runGroup(group) {
  const judge = path.join(ACCEPTANCE, 'run.mjs');
  const options = { cwd: standInProject(), encoding: 'utf8' };
  const { stdout, stderr } = spawnSync(process.execPath, [judge, group], options);
  const passed = /^(\d+) passed/m.exec(stdout)?.[1];
  if (!passed) throw new Error(`The group ${group} did not finish:\n${stdout}${stderr}`);

  const cases = await casesOf(group);
  const total = { passed: Number(passed), failed: 0, leftOut: [] };
  for (const [failure, title] of stdout.matchAll(/^FAIL \S+: (.*)(\n {2}.*)*/gm)) {
    const failed = cases.find(([each]) => each === title);
    const obstacle = failed && obstacleTo(failed);
    if (obstacle) total.leftOut.push(obstacle);
    else total.failed += 1;
    console.log(obstacle ? `Left out "${title}": ${obstacle}` : failure);
  }
  return total;
}
