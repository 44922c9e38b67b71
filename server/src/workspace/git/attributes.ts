// The attributes that a commit's own .gitattributes files give.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Failure } from '../../core/text/failure';
import { runGit } from './run';

const ASKED = ['text', 'eol', 'filter'];
/** Either would have git write into the repository. */
const PLAIN_INDEX = ['-c', 'core.splitIndex=false', '-c', 'core.sparseCheckout=false'];

function asWritten(name: string, value: string): string {
  if (value === 'set') return name;
  return value === 'unset' ? `-${name}` : `${name}=${value}`;
}

/** Before 2.40, git reads attributes from an index but not from a commit, so it gets a scratch index. */
function askGit(root: string, id: string, files: string[]): string | Failure {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'pluglens-'));
  try {
    const index = path.join(scratch, 'index');
    const filled = runGit(root, [...PLAIN_INDEX, 'read-tree', id], { index });
    if (filled instanceof Failure) return filled;
    const args = [...PLAIN_INDEX, 'check-attr', '--cached', '--stdin', '-z', ...ASKED];
    return runGit(root, args, { index, input: `${files.join('\0')}\0` });
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** The files that have each attribute, as in `eol=crlf` or `-text`. */
export function attributesAt(root: string, id: string, files: string[]): Map<string, string[]> {
  const output = askGit(root, id, files);
  const byAttribute = new Map<string, string[]>();
  if (output instanceof Failure) return byAttribute;
  for (const [, file = '', name = '', value = ''] of output.matchAll(
    /([^\0]*)\0([^\0]*)\0([^\0]*)\0/g,
  )) {
    const attribute = asWritten(name, value);
    const holders = byAttribute.get(attribute) ?? [];
    holders.push(file);
    byAttribute.set(attribute, holders);
  }
  return byAttribute;
}
