import fs from 'node:fs';
import path from 'node:path';
import { Failure } from '../core/text/failure';
import { runGit } from '../workspace/git/run';
import { makeWorkingFolder } from './sandbox/environment';

const AUTHOR = ['-c', 'user.name=Pluglens', '-c', 'user.email=pluglens@example.invalid'];

/** Makes a repository of a scratch folder, byte for byte. False when git could not. */
export function commitAll(folder: string): boolean {
  makeWorkingFolder(folder);
  fs.mkdirSync(path.join(folder, '.git', 'info'));
  // This outranks the plugin's own attributes, so none of the author's filters runs.
  fs.writeFileSync(path.join(folder, '.git', 'info', 'attributes'), '* -filter -text -ident\n');
  const steps = [
    ['add', '--all', '--force'],
    [...AUTHOR, '-c', 'gc.auto=0', 'commit', '--quiet', '--no-gpg-sign', '--message=Trial'],
  ];
  for (const args of steps) if (runGit(folder, args) instanceof Failure) return false;
  return true;
}
