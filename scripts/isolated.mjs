// For checks that run other makers' programs: fetch them first, then go on without a network.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CACHE, isRoot, onPath } from './editor/setup.mjs';

/** Installs npm packages into a cache folder, running none of their scripts. Returns its node_modules. */
export function installOnce(name, packages, flags = []) {
  const modules = path.join(CACHE, name, 'node_modules');
  const isThere = ([each, version]) =>
    fs.existsSync(path.join(modules, each)) &&
    JSON.parse(fs.readFileSync(path.join(modules, each, 'package.json'), 'utf8')).version ===
      version;
  if (!Object.entries(packages).every(isThere)) {
    execFileSync(
      'npm',
      [
        'install',
        '--prefix',
        path.dirname(modules),
        '--ignore-scripts',
        ...flags,
        ...Object.entries(packages).map((pair) => pair.join('@')),
      ],
      { stdio: 'inherit' },
    );
  }
  return modules;
}

/** Runs this script again in a network namespace that has only loopback, and exits with its result. */
export function withoutNetwork() {
  if (process.env.PLUGLENS_ISOLATED) return;
  if (!onPath('unshare') || !onPath('ip'))
    throw new Error('This check needs Linux, with the packages util-linux and iproute2.');
  const command = [
    'sh',
    '-c',
    'ip link set lo up && exec "$@"',
    'sh',
    process.execPath,
    ...process.argv.slice(1),
  ];
  process.exit(
    spawnSync('unshare', [isRoot ? '-n' : '-rn', ...command], {
      stdio: 'inherit',
      env: { PATH: process.env.PATH, HOME: process.env.HOME, PLUGLENS_ISOLATED: '1' },
    }).status ?? 1,
  );
}
