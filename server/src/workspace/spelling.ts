// One spelling for a path, where the disk takes several.
import fs from 'node:fs';
import path from 'node:path';
import { Failure } from '../core/text/failure';
import { folded } from '../core/text/paths';
import { realPath } from './paths';
import { attempt } from './read-text';

function nameOnDisk(folder: string, name: string): string {
  if (!fs.existsSync(path.join(folder, name))) return name;
  const names = attempt(() => fs.readdirSync(folder));
  if (names instanceof Failure || names.includes(name)) return name;
  return names.find((each) => folded(each) === folded(name)) ?? name;
}

/** An absolute path in the disk's own letter case, with a capital drive letter. Links stay links. */
export function speltAsOnDisk(given: string): string {
  const file = path.resolve(given).replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  if (path.dirname(file) === file) return file;
  if (fs.existsSync(file) && realPath(file) === file) return file;
  const folder = speltAsOnDisk(path.dirname(file));
  return path.join(folder, nameOnDisk(folder, path.basename(file)));
}
