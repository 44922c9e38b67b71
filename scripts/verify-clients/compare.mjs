// Our side of a comparison, and its tally.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ROOT } from '../editor/setup.mjs';

/** What `check` predicts for one client. */
export function checkFor(id, cwd, paths = []) {
  const args = [path.join(ROOT, 'dist/pluglens.js'), 'check', '--format', 'json', '--client', id];
  const options = { cwd, encoding: 'utf8', maxBuffer: 1 << 28 };
  const { stdout, stderr } = spawnSync(process.execPath, [...args, ...paths], options);
  if (!stdout) throw new Error(`check failed: ${stderr}`);
  return { native: [], catalogs: [], ...JSON.parse(stdout) };
}

/** Prints each result that is not an agreement, then the totals. A result is `{ title, wrong, unknown }`. */
export function printResults({ name, version }, what, results) {
  const tally = { agree: 0, unknown: 0, disagree: 0 };
  for (const { title, wrong, unknown } of results) {
    for (const line of wrong) console.log(`${name} disagrees: ${title}. ${line}`);
    for (const line of unknown) console.log(`${name} unknown: ${title}. ${line}`);
    if (wrong.length > 0) tally.disagree++;
    else if (unknown.length > 0) tally.unknown++;
    else tally.agree++;
  }
  console.log(
    `${name} ${version}, ${results.length} ${what}: ${tally.agree} agree, ${tally.unknown} unknown, ${tally.disagree} disagree`,
  );
  if (tally.disagree > 0) process.exitCode = 1;
}
