import { Failure } from '../../core/text/failure';
import { Source } from '../../core/text/source';
import { realPath, relativePath } from '../paths';
import { repositoryAround } from './repository';
import { runGit } from './run';

/** A file in a folder as the last commits that changed it have it, the newest first. Empty where git cannot tell. */
export function committedTexts(folder: string, name: string, most: number): Source[] {
  const real = realPath(folder);
  const repository = repositoryAround(real);
  if (repository === undefined) return [];
  const file = [relativePath(repository, real), name].filter(Boolean).join('/');
  const limit = `--max-count=${most}`;
  const commits = runGit(repository, ['rev-list', limit, 'HEAD', '--', `:(literal)${file}`]);
  if (commits instanceof Failure) return [];
  return commits
    .split('\n')
    .filter(Boolean)
    .map((commit) => runGit(repository, ['cat-file', 'blob', `${commit}:${file}`]))
    .flatMap((text) => (text instanceof Failure ? [] : new Source(name, text, false)));
}
