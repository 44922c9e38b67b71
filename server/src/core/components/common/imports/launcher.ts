// The script that a shell launcher hands over to, where that is plain without running a shell.
import { posix } from 'node:path';
import { parentOf } from '../../../text/paths';
import type { Source } from '../../../text/source';
import { type Runner, runnerOf } from './entry-script';

/** Stands for the launcher's folder, however the launcher spells it. */
const HERE = '$0_FOLDER';
const DIRNAME = /\$\(dirname (?:-- )?\$(?:0|\{0\}|\{BASH_SOURCE(?:\[0\])?\})\)|\$\{0%\/\*\}/g;
const ABSOLUTE = /\$\(cd (?:-- )?(\$[\w./-]+) && pwd(?: -P)?\)/g;
const FROM_VARIABLE = /^\$(?:\{(\w+)\}|(\w+))((?:\/[\w.-]+)*)$/;
const IDLE = /^(\s*(#.*)?|set( [-+]\w+| pipefail)+)$/;
const ASSIGNMENT = /^(?:export )?(\w+)=([^\s;&|`(]*)$/;
const CHANGE_OF_FOLDER = /^cd (\S+)(?: \|\| exit(?: \d+)?)?$/;
const LAUNCH = /^(?:exec +)?([\w.]+)(?: run)? +([^\s;&|`(]+)(?: [^;&|`(]*)?$/;

/** Nothing when another command comes first, as that may build, install or choose something else. */
export function launchedBy({ file, text }: Source): { path: string; runner: Runner } | undefined {
  const folders = new Map<string, string | undefined>([[HERE.slice(1), parentOf(file)]]);
  let cwd: string | undefined;

  function pathOf(word: string): string | undefined {
    if (/^[\w.][\w./-]*$/.test(word)) return cwd === undefined ? undefined : posix.join(cwd, word);
    const [, braced, plain, rest = ''] = FROM_VARIABLE.exec(word) ?? [];
    const name = braced ?? plain ?? '';
    const isRoot = name.endsWith('PLUGIN_ROOT') && !folders.has(name);
    const base = isRoot ? '' : folders.get(name);
    return base === undefined ? undefined : posix.join(base, `.${rest}`);
  }

  for (const written of text.split('\n')) {
    const unquoted = written.trimEnd().replaceAll('"', '');
    const line = unquoted.replace(DIRNAME, () => HERE).replace(ABSOLUTE, '$1');
    if (IDLE.test(line)) continue;
    const [, name, value = ''] = ASSIGNMENT.exec(line) ?? [];
    const [, folder] = CHANGE_OF_FOLDER.exec(line) ?? [];
    // It may name a loader, which finds packages in its own way.
    if (name === 'NODE_OPTIONS') return undefined;
    if (name !== undefined) {
      folders.set(name, value.startsWith('$') ? pathOf(value) : undefined);
    } else if (folder !== undefined) {
      cwd = pathOf(folder);
    } else {
      const [, program = '', script = ''] = LAUNCH.exec(line) ?? [];
      const path = pathOf(script);
      const runner = runnerOf(program, script);
      return path !== undefined && runner ? { path, runner } : undefined;
    }
  }
  return undefined;
}
