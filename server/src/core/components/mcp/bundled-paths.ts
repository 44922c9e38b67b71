import type { Reference } from '../../engine/reference';
import type { Folder } from '../../files/folder';
import { placeholdersIn } from '../../spec/placeholders';
import { splitCwd } from '../../spec/server-entry';
import type { JsonString } from '../../syntax/json';
import { inlineScript, runsScripts } from '../../syntax/shell';
import { pathReference } from '../common/path-mentions';
import { isCommandLine } from './command-paths';
import type { ServerFields } from './server-fields';

/** The arguments that a program gets as they are, and those that a shell or interpreter reads as a script. */
export function sortArguments({ command, args }: ServerFields): {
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

/** A path that a server needs in order to start. */
export interface BundledPath extends Reference {
  role: 'command' | 'cwd' | 'argument';
  /** The folder that its text counts from. */
  base: string;
}

/** A script's relative path: no flag, address, absolute path or glob. */
const SCRIPT = /^(?![-/~]|[A-Za-z]:|\w+:)[^\s*]+\.(m?js|cjs|m?ts|py|sh|rb|php|ps1)$/;
/** What stands before one path in an argument. A glob or a list of paths is not one path. */
const ROOT_HEAD = /^(?:[\w-]+=)?\$\{PLUGIN_ROOT\}\/(?![^]*[*?:,])/;

function bundled(
  role: BundledPath['role'],
  node: JsonString,
  start: number,
  base = '',
): BundledPath[] {
  // Nothing is expanded in a command, so there a placeholder is part of the name.
  if (role !== 'command' && placeholdersIn(node.value.slice(start)).length > 0) return [];
  return [{ ...pathReference(node, start, node.value.length, base), role, base }];
}

/** The folder of the plugin that a server starts in. Nothing when it starts elsewhere. */
function startFolder({ cwd }: ServerFields): string | undefined {
  if (!cwd) return '';
  const start = splitCwd(cwd.value);
  return start?.base === 'root' ? start.path : undefined;
}

function scriptOf({ command, args }: ServerFields): JsonString | undefined {
  if (!command || !runsScripts(command.value)) return undefined;
  const first = args.find(({ value }) => !value.startsWith('-') && value !== 'run');
  return first && SCRIPT.test(first.value) ? first : undefined;
}

export function bundledPaths(folder: Folder, server: ServerFields): BundledPath[] {
  const { command, cwd } = server;
  const paths: BundledPath[] = [];
  const start = startFolder(server);
  if (command?.value.startsWith('./') && !isCommandLine(folder, command.value)) {
    paths.push(...bundled('command', command, './'.length));
  }
  if (cwd && start !== undefined)
    paths.push(...bundled('cwd', cwd, cwd.value.length - start.length));
  const script = scriptOf(server);
  for (const node of sortArguments(server).plain) {
    const head = ROOT_HEAD.exec(node.value)?.[0];
    if (head !== undefined) {
      paths.push(...bundled('argument', node, head.length));
    } else if (node === script && start !== undefined && folder.locate(start).kind === 'folder') {
      paths.push(
        ...bundled('argument', node, node.value.startsWith('./') ? './'.length : 0, start),
      );
    }
  }
  return paths;
}
