import path from 'node:path';
import { pathsOf } from '../../core/edits/change';
import { createPlugin } from '../../workspace/create';
import { disarm, print } from '../output';
import { type ExitCode, parse } from '../usage';

export function create(args: string[]): ExitCode {
  const [dir] = parse(args, {}, 1).positionals;
  if (dir === undefined)
    throw new Error('new takes the folder to create, as in: pluglens new invoice-ops');
  const files = createPlugin(path.resolve(dir)).flatMap(pathsOf);
  print(disarm(files.map((file) => `Created ${path.join(dir, file)}\n`).join('')));
  return 0;
}
