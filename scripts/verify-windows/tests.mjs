// Runs test files with vitest under Wine.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../editor/setup.mjs';
import { nativePackages } from './setup.mjs';
import { windowsNode, windowsPath } from './wine.mjs';

/** Output comes only at the end of a batch, so batches are small. */
const BATCH = 12;

const VITEST = [
  ...['node_modules/vitest/vitest.mjs', 'run', '--project', 'engine'],
  '--slowTestThreshold=60000',
  // Or each batch would compile the engine again.
  '--experimental.fsModuleCache',
];

export const allTestFiles = () =>
  fs
    .readdirSync(path.join(ROOT, 'test'), { recursive: true })
    .filter((file) => file.endsWith('.test.ts') && !file.startsWith('editor/'))
    .map((file) => `test/${file}`)
    .sort();

/** Prints vitest's output, and returns how many tests passed, failed and were left out. */
export function runTests(files) {
  const env = { NODE_PATH: windowsPath(nativePackages()), NO_COLOR: '1', VITEST_MAX_WORKERS: '1' };
  const total = { passed: 0, failed: 0, leftOut: [] };
  for (let start = 0; start < files.length; start += BATCH) {
    const batch = files.slice(start, start + BATCH);
    const { status, stdout, stderr } = windowsNode([...VITEST, ...batch], { cwd: ROOT, env });
    console.log(stdout + stderr);
    const summary = /^ +Tests .*/m.exec(stdout)?.[0] ?? '';
    const count = (word) => Number(new RegExp(`(\\d+) ${word}`).exec(summary)?.[1] ?? 0);
    total.passed += count('passed');
    // A file that does not load fails the run, but no test.
    if (status !== 0) total.failed += Math.max(count('failed'), 1);
    for (const [, times, reason] of stdout.matchAll(/^Left out (\d+): (.*)/gm))
      total.leftOut.push(...Array(Number(times)).fill(reason));
  }
  return total;
}
