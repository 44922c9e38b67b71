import { type Edit, editFix, type Fix, insert } from '../../../edits/change';
import { addAfter, changeTo, setValue } from '../../../edits/json-edits';
import { PROGRAM, stdio } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import type { Folder } from '../../../files/folder';
import { quote } from '../../../secrets/masking';
import { placeholdersIn } from '../../../spec/placeholders';
import { isAbsolutePath, isBareCommand, programName } from '../../../spec/server-entry';
import { field, type JsonNode, type JsonString, type Member } from '../../../syntax/json';
import { splitCommandLine } from '../../../syntax/shell';
import { spansLines } from '../../../text/source';
import { asPluginPath, isCommandLine } from '../command-paths';
import type { ServerSubject } from '../server-fields';

/** What stands between a list's items: a line break and their indentation, or one space. */
function itemGap(list: JsonNode, first: JsonNode): string {
  const { source } = list;
  if (!spansLines(source.spot(list.start, first.start))) return ' ';
  const indentation = source.text.slice(source.lineAt(first.start).start, first.start);
  return source.eol + indentation;
}

/** Puts words at the front of "args", which is added after the command if there is none. */
function prependArguments(command: Member, args: JsonNode | undefined, words: string[]): Edit {
  const items = words.map((word) => JSON.stringify(word));
  if (!args) return addAfter(command, `"args": [${items.join(', ')}]`);
  const first = args.items?.[0];
  if (!first) return insert(args.start + 1, items.join(', '));
  const separator = `,${itemGap(args, first)}`;
  return insert(first.start, items.join(separator) + separator);
}

function splitFix(command: JsonString): Fix | undefined {
  const { owner, source } = command;
  const [program, ...words] = splitCommandLine(command.value) ?? [];
  if (!owner || program === undefined) return undefined;
  const setsVariable = /^\w+=/.test(program);
  if (setsVariable || /\s/.test(program)) return undefined;
  const args = field(owner.parent, 'args');
  if (args && !args.items) return undefined;
  const edits = [setValue(command, program)];
  if (words.length > 0) edits.push(prependArguments(owner, args, words));
  return editFix('Split into "command" and "args"', 'unsafe', source, edits);
}

export const commandLine: Rule<ServerSubject, 'path' | 'words'> = {
  id: 'command-line',
  severity: 'error',
  summary: 'command holds a whole command line.',
  explanation:
    'No shell reads command. A client looks for one program of exactly that name, spaces and all. Arguments go in args, one string each.',
  spec: 'Agent Plugins §7.2.1',
  bad: stdio({ command: 'npx -y notes-server' }),
  good: stdio({ command: 'npx', args: ['-y', 'notes-server'] }),
  check({ folder, command, cost, dialect }, report) {
    if (!command || !isCommandLine(folder, command.value)) return;
    // Native formats allow a path on the user's machine, which may have spaces.
    if (dialect && isAbsolutePath(command.value) && !/\s-/.test(command.value)) return;
    const isForeignPath = /^(?!\.\/).*[/\\]/.test(command.value);
    report(
      command,
      `${quote(command.value)} is a command line, not one program, so ${cost}. Keep the program here and put the rest in "args".`,
      {
        kind: isForeignPath ? 'path' : 'words',
        fixes: [splitFix(command)],
      },
    );
  },
};

type PathKind = 'outside' | 'empty' | 'form';

function pathFault(folder: Folder, command: string): [kind: PathKind, fault: string] | undefined {
  if (command.startsWith('./')) {
    const leaves = folder.leadsOutside(command);
    return leaves ? ['outside', 'leads outside the plugin'] : undefined;
  }
  if (isBareCommand(command)) return undefined;
  if (command.trim() === '') return ['empty', 'names no program'];
  if (placeholdersIn(command).length > 0)
    return ['form', 'has a placeholder, which is never expanded in "command"'];
  if (isAbsolutePath(command) || /^[A-Za-z]:/.test(command))
    return ['form', 'is a path on one machine'];
  if (/^\.\.([/\\]|$)/.test(command)) return ['form', 'leads outside the plugin'];
  return ['form', 'is a path that does not start with ./'];
}

/** The same program as a ./ path, or else by its bare name. */
function meantCommand(folder: Folder, command: string): string | undefined {
  const bundled = asPluginPath(folder, command);
  if (bundled !== undefined) return bundled;
  if (!isAbsolutePath(command)) return undefined;
  const name = programName(command);
  return isBareCommand(name) ? name : undefined;
}

export const commandPath: Rule<ServerSubject, PathKind> = {
  id: 'command-path',
  severity: 'error',
  summary: 'command is neither a bare name nor a ./ path inside the plugin.',
  explanation:
    "A command is a name to look up on the user's PATH, or a bundled file written with ./ and forward slashes. Absolute paths, placeholders and anything that resolves outside the plugin are refused, also when it does so only on Windows, through a backslash.",
  spec: 'Agent Plugins §4.1, §7.2.1',
  bad: { ...stdio({ command: '${PLUGIN_ROOT}/bin/serve' }), 'bin/serve': PROGRAM },
  good: { ...stdio({ command: './bin/serve' }), 'bin/serve': PROGRAM },
  check({ folder, command, cost }, report) {
    if (!command || isCommandLine(folder, command.value)) return;
    const found = pathFault(folder, command.value);
    if (!found) return;
    const [kind, fault] = found;
    const meant = kind === 'form' ? meantCommand(folder, command.value) : undefined;
    const remedy = meant
      ? `Use ${quote(meant)}.`
      : 'Name a program on the PATH, or bundle it and write ./ before its path.';
    report(command, `${quote(command.value)} ${fault}, so ${cost}. ${remedy}`, {
      kind,
      fixes: [meant !== undefined && changeTo(command, meant, 'unsafe')],
    });
  },
};

/** Programs that a user's own PATH has if they are anywhere. An `env.PATH` beside them is for their children. */
const COMMON_PROGRAMS =
  /^(node|npx|npm|pnpm|yarn|bunx?|deno|python[\d.]*|uvx?|pipx|docker|java|dotnet|go|ruby|php|sh|bash|cmd|pwsh)(\.exe)?$/;

const configuredPath = (env: Member[]): unknown =>
  env.find(({ name }) => name.toUpperCase() === 'PATH')?.value.value;

const isSystemPath = (path: string): boolean =>
  /(^|:)\/usr\/bin(:|$)/.test(path) && !path.includes('PLUGIN_');

export const commandNeedsPath: Rule<ServerSubject> = {
  id: 'command-needs-path',
  severity: 'warning',
  summary: 'A bare command relies on the PATH set in env.',
  explanation:
    'Some clients search the configured PATH for the command and others their own, so the server starts in only some of them.',
  spec: 'Agent Plugins §7.2.1',
  bad: stdio({ command: 'serve', env: { PATH: '${PLUGIN_DATA}/bin' } }),
  good: { ...stdio({ command: './bin/serve' }), 'bin/serve': PROGRAM },
  check({ command, env }, report) {
    if (!command || !isBareCommand(command.value)) return;
    const path = configuredPath(env);
    if (typeof path !== 'string') return;
    if (COMMON_PROGRAMS.test(command.value) && isSystemPath(path)) return;
    report(
      command,
      `Not every client searches the PATH in "env" for ${quote(command.value)}, so the server may not start. Bundle the program and name it with ./, or leave PATH out.`,
    );
  },
};

/** A program of this name in the plugin's root, in bin, or in a folder of it that the PATH names. */
function findBundled(folder: Folder, program: string, env: Member[]): string | undefined {
  const entries = String(configuredPath(env) ?? '').split(/[:;]/);
  const searched = entries
    .map((entry) => asPluginPath(folder, entry))
    .filter((place) => place !== undefined);
  return ['.', './bin', ...searched]
    .map((place) => `${place}/${program}`.replace('//', '/'))
    .find((path) => folder.locate(path).kind === 'file');
}

export const commandNotRelative: Rule<ServerSubject> = {
  id: 'command-not-relative',
  severity: 'warning',
  outranks: [commandNeedsPath],
  summary: 'A bundled program is named without ./.',
  explanation:
    "A bare name is looked up on the user's PATH, never in the plugin. Whether a PATH set in env takes part in that search is up to each client.",
  spec: 'Agent Plugins §7.2.1',
  bad: { ...stdio({ command: 'serve' }), 'bin/serve': PROGRAM },
  good: { ...stdio({ command: './bin/serve' }), 'bin/serve': PROGRAM },
  check({ folder, command, env }, report) {
    if (!command || !isBareCommand(command.value)) return;
    const bundled = findBundled(folder, command.value, env);
    if (bundled === undefined) return;
    report(
      command,
      `Clients look for ${quote(command.value)} on the PATH, not in the plugin, so the bundled program will not start. Use ${quote(bundled)}.`,
      { fixes: [changeTo(command, bundled, 'unsafe')] },
    );
  },
};
