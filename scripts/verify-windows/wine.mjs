// Runs Windows' Node under Wine.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { wineEnvironment } from './setup.mjs';
import { ROOT } from '../editor/setup.mjs';

const RELAY = path.join(ROOT, 'scripts', 'verify-windows', 'relay.cjs');

/** Wine shows the root of Linux as drive Z. */
export const windowsPath = (file) => `Z:${path.resolve(file).replaceAll('/', '\\')}`;

export const CLI = windowsPath(path.join(ROOT, 'dist', 'pluglens.js'));

/** Like `spawnSync('node', args)`. `cwd` is a Linux path. After a timeout the status is null. */
export function windowsNode(args, { cwd, env, input, timeout } = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pluglens-wine-'));
  const file = (name) => path.join(folder, name);
  const read = (name) => fs.readFileSync(file(name), 'utf8');
  try {
    fs.writeFileSync(file('request'), JSON.stringify({ args, env, input, timeout }));
    fs.writeFileSync(file('stdout'), '');
    fs.writeFileSync(file('stderr'), '');
    const wine = spawnSync('wine', ['node', windowsPath(RELAY), windowsPath(folder)], {
      cwd,
      // Wine reads file names in the locale's encoding.
      env: { ...wineEnvironment(), LC_ALL: 'C.UTF-8' },
      stdio: 'ignore',
    });
    if (!fs.existsSync(file('status')))
      throw new Error(`Wine did not run Node: ${wine.error ?? `it ended with ${wine.status}`}`);
    return { status: JSON.parse(read('status')), stdout: read('stdout'), stderr: read('stderr') };
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Makes a command's result this process's own. */
export function passOn({ status, stdout, stderr }) {
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = status ?? 1;
}
