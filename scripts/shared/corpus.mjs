import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { ROOT } from '../editor/setup.mjs';
import { scratchFolder } from '../write-files.mjs';

/** The reference material, which lies beside the project and is no part of it. */
export const SHARED = path.join(ROOT, '..', 'shared');

export function unpackCorpus(archive = 'plugins.tar.gz') {
  const folder = scratchFolder();
  execFileSync('tar', ['-xzf', path.join(SHARED, 'corpus', archive), '-C', folder]);
  return folder;
}
