import type { Reference } from '../../engine/reference';
import type { Folder } from '../../files/folder';
import { usesIn } from '../../spec/native-entry';
import { placeholdersIn } from '../../spec/placeholders';
import type { ServerDialect } from '../../spec/server-dialects';
import { isAbsolutePath, splitCwd } from '../../spec/server-entry';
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

export const namesRoot = (text: string): boolean =>
  placeholdersIn(text).some(({ portable }) => portable === '${PLUGIN_ROOT}');

const isRelative = (path: string): boolean => !isAbsolutePath(path) && !path.includes('$');

/** Where the path starts in a text that is the client's root variable and one path, after any flag. */
function rootedStart(text: string, dialect: ServerDialect): number | undefined {
  const head = /^(?:[\w-]+=)?(\$\{\w+\})(?:\/|$)(?![^]*[*?:,])/.exec(text);
  const [use] = usesIn(head?.[1] ?? '', dialect);
  return use?.meaning === 'root' ? head?.[0].length : undefined;
}

/** Where the plugin's folder starts in a `cwd`. Nothing when it names one elsewhere. */
function cwdStart(cwd: string, dialect: ServerDialect): number | undefined {
  if (dialect.cwdFrom !== 'root' || !isRelative(cwd)) return rootedStart(cwd, dialect);
  return /^\.(\/|$)/.exec(cwd)?.[0].length ?? 0;
}

function nativeStartFolder({ cwd }: ServerFields, dialect: ServerDialect): string | undefined {
  if (!cwd) return dialect.startsIn === 'root' ? '' : undefined;
  const start = cwdStart(cwd.value, dialect);
  return start === undefined ? undefined : cwd.value.slice(start);
}

/** The relative paths to bundled files in a server that starts in the user's project. */
export function strandedPaths(folder: Folder, server: ServerFields): JsonString[] {
  const { dialect, command, cwd } = server;
  if (!dialect?.startsIn || nativeStartFolder(server, dialect) !== undefined) return [];
  if (cwd && !isRelative(cwd.value)) return [];
  const { plain } = sortArguments(server);
  // With a flag such as uv's --directory, the program moves to the plugin itself.
  const isFolder = ({ value }: JsonString): boolean => {
    const start = rootedStart(value, dialect);
    return start !== undefined && folder.locate(value.slice(start)).kind === 'folder';
  };
  if (plain.some(isFolder)) return [];
  const isBundled = ({ value }: JsonString): boolean => {
    const path = value.replace(/^[\w-]+=/, '');
    // A lone name such as package.json may well mean the user's own.
    const isTelling = path.includes('/') || SCRIPT.test(path);
    return isTelling && isRelative(path) && folder.locate(path).kind === 'file';
  };
  return [...(command?.value.includes('/') ? [command] : []), ...plain].filter(isBundled);
}

function nativePaths(folder: Folder, server: ServerFields, dialect: ServerDialect): BundledPath[] {
  const { command, cwd } = server;
  const base = nativeStartFolder(server, dialect);
  const pathIn = (
    role: BundledPath['role'],
    node: JsonString,
    mayBeRelative: boolean,
  ): BundledPath[] => {
    const start = rootedStart(node.value, dialect);
    if (start !== undefined) {
      const rest = node.value.slice(start);
      return rest === '' || rest.includes('$') ? [] : bundled(role, node, start);
    }
    if (!mayBeRelative || base === undefined || !isRelative(node.value)) return [];
    return bundled(role, node, node.value.startsWith('./') ? './'.length : 0, base);
  };
  const paths: BundledPath[] = [];
  if (command && !isCommandLine(folder, command.value))
    paths.push(...pathIn('command', command, command.value.includes('/')));
  if (cwd && base) paths.push(...bundled('cwd', cwd, cwd.value.length - base.length));
  const script = scriptOf(server);
  for (const node of sortArguments(server).plain)
    paths.push(...pathIn('argument', node, node === script));
  return paths;
}

export function bundledPaths(folder: Folder, server: ServerFields): BundledPath[] {
  if (server.dialect) return nativePaths(folder, server, server.dialect);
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
