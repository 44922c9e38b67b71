import { spawnSync } from 'node:child_process';
import { parse } from 'yaml';
import { WORKFLOW_FILE } from '../../server/src/protocol';
import { git } from './git';
import { folder, read } from './plugin';
import { needs } from './system';

/** Commits everything, and runs the workflow's `run:` steps in a fresh clone, as GitHub does. */
export function runWorkflow(repository) {
  needs('POSIX tools');
  git(repository, 'add', '.');
  git(repository, 'commit', '-q', '--allow-empty', '-m', 'Change');
  const clone = folder();
  git(clone, 'clone', '-q', repository, '.');
  const { steps } = parse(read(clone, WORKFLOW_FILE)).jobs.check;
  const results = steps
    .filter((step) => step.run)
    .map(({ run }) =>
      spawnSync('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', run], {
        cwd: clone,
        encoding: 'utf8',
        env: { ...process.env, GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: clone },
      }),
    );
  return {
    clone,
    codes: results.map(({ status }) => status),
    output: results.map(({ stdout, stderr }) => stdout + stderr).join(''),
  };
}
