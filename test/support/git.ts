import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { folder, manifest, skill } from './plugin';
import { needs } from './system';

const IDENTITY = ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.com'];

export function git(cwd, ...args) {
  needs('git');
  return execFileSync('git', [...IDENTITY, '-c', 'protocol.file.allow=always', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

/** A repository in which everything that is not ignored is committed, and `forced` too. */
export function repository(files, forced = []) {
  const root = folder(files);
  git(root, 'init', '-q');
  git(root, 'add', '.');
  if (forced.length > 0) git(root, 'add', '-f', ...forced);
  git(root, 'commit', '-q', '--allow-empty', '-m', 'Start');
  return root;
}

export const pluginFiles = (at = '.', files = {}) =>
  Object.fromEntries(
    Object.entries({ ...manifest(), ...skill(), ...files }).map(([file, text]) => [
      path.posix.join(at, file),
      text,
    ]),
  );

/** An environment in which the real git records each of its runs. */
export function countingGit() {
  const home = folder();
  const log = path.join(home, 'runs');
  const config = path.join(home, 'config');
  fs.writeFileSync(log, '');
  git(home, 'config', '-f', config, 'trace2.normalTarget', log);
  const runs = () => fs.readFileSync(log, 'utf8').match(/ start /g)?.length ?? 0;
  return { env: { GIT_CONFIG_GLOBAL: config }, runs };
}
