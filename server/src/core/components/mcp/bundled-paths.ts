import { posix } from 'node:path';
import { placeholdersIn } from '../../spec/placeholders';
import { splitCwd } from '../../spec/server-entry';
import { type JsonString, within } from '../../syntax/json';
import { inlineScript, runsScripts } from '../../syntax/shell';
import type { Spot } from '../../text/source';
import type { ServerSubject } from '../common/subjects';
import { isCommandLine } from './command-paths';

/** The arguments that a program gets as they are, and those that a shell or interpreter reads as a script. */
export function sortArguments({ command, args }: ServerSubject): {
  plain: JsonString[];
  shell: JsonString[];
} {
  const script = inlineScript([command?.value ?? '', ...args.map(({ value }) => value)]);
  if (!script) return { plain: args, shell: [] };
  const at = script.index - 1;
  // Everything after cmd's /c is the script.
  const end = /^\/[ck]$/i.test(args[at - 1]?.value ?? '') ? args.length : at + 1;
  return {
    plain: [...args.slice(0, at), ...args.slice(end)],
    shell: script.shell ? args.slice(at, end) : [],
  };
}

/** A path in a server's entry that names something in the plugin. */
export interface BundledPath {
  role: 'command' | 'cwd' | 'argument';
  /** Relative to the plugin's root. */
  path: string;
  /** The path's own text, without `./` or the placeholder. */
  spot: Spot;
  node: JsonString;
  /** The folder that the text is relative to. */
  base: string;
}

const SCRIPT = /^(?![-/~]|[A-Za-z]:|\w+:)[^\s*]+\.(m?js|cjs|m?ts|py|sh|rb|php|ps1)$/;

export function bundledPaths(subject: ServerSubject): BundledPath[] {
  const { folder, command, cwd, args } = subject;
  const paths: BundledPath[] = [];
  const add = (role: BundledPath['role'], node: JsonString, start: number, base = ''): void => {
    const text = node.value.slice(start);
    if (placeholdersIn(text).length === 0 || role === 'command')
      paths.push({
        role,
        node,
        base,
        path: posix.join(base, text),
        spot: within(node, start, node.value.length),
      });
  };
  const start = cwd ? splitCwd(cwd.value) : { base: 'root', path: '' };
  if (command?.value.startsWith('./') && !isCommandLine(folder, command.value))
    add('command', command, 2);
  if (cwd && start?.base === 'root') add('cwd', cwd, cwd.value.length - start.path.length);
  const script =
    command && runsScripts(command.value)
      ? args.find(({ value }) => !/^(-|run$)/.test(value))
      : undefined;
  for (const node of sortArguments(subject).plain) {
    const head = /^(?:[\w-]+=)?\$\{PLUGIN_ROOT\}\/(?![^]*[*?:,])/.exec(node.value);
    if (head) add('argument', node, head[0].length);
    else if (
      node === script &&
      SCRIPT.test(node.value) &&
      start?.base === 'root' &&
      folder.locate(start.path).kind === 'folder'
    )
      add('argument', node, node.value.startsWith('./') ? 2 : 0, start.path);
  }
  return paths;
}
