import { editFix, type Fix, insert } from '../../../edits/change';
import { addAfter, changeTo, setValue } from '../../../edits/json-edits';
import { PROGRAM, stdio } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import type { Folder } from '../../../files/folder';
import { quote } from '../../../secrets/credentials';
import { placeholdersIn } from '../../../spec/placeholders';
import { isAbsolutePath, isBareCommand, programName } from '../../../spec/server-entry';
import { field, isString, type JsonString } from '../../../syntax/json';
import { splitCommandLine } from '../../../syntax/shell';
import { spansLines } from '../../../text/source';
import { asPluginPath, isCommandLine } from '../command-paths';
import type { ServerSubject } from '../server-fields';

function splitFix(command: JsonString): Fix | undefined {
  const { owner, source } = command;
  const [program, ...rest] = splitCommandLine(command.value) ?? [];
  const args = owner && field(owner.parent, 'args');
  if (!owner || program === undefined || /^\w+=|\s/.test(program) || (args && !args.items))
    return undefined;
  const edits = [setValue(command, program)];
  const first = args?.items?.[0];
  const gap =
    args && first && spansLines(source.spot(args.start, first.start))
      ? source.eol + source.text.slice(source.lineAt(first.start).start, first.start)
      : ' ';
  const words = rest.map((word) => JSON.stringify(word)).join(`,${gap}`);
  if (rest.length > 0 && !args) edits.push(addAfter(owner, `"args": [${words}]`));
  else if (rest.length > 0 && args)
    edits.push(first ? insert(first.start, `${words},${gap}`) : insert(args.start + 1, words));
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
  check({ folder, command, cost }, report) {
    if (!command || !isCommandLine(folder, command.value)) return;
    report(
      command,
      `${quote(command.value)} is a command line, not one program, so ${cost}. Keep the program here and put the rest in "args".`,
      {
        kind: /^(?!\.\/).*[/\\]/.test(command.value) ? 'path' : 'words',
        fixes: [splitFix(command)],
      },
    );
  },
};

type PathKind = 'outside' | 'empty' | 'form';

function pathFault(folder: Folder, command: string): [kind: PathKind, fault: string] | undefined {
  if (command.startsWith('./'))
    return folder.locate(command).kind === 'outside'
      ? ['outside', 'leads outside the plugin']
      : undefined;
  if (isBareCommand(command)) return undefined;
  if (command.trim() === '') return ['empty', 'names no program'];
  if (placeholdersIn(command).length > 0)
    return ['form', 'has a placeholder, which is never expanded in "command"'];
  if (isAbsolutePath(command)) return ['form', 'is a path on one machine'];
  return [
    'form',
    /^\.\.([/\\]|$)/.test(command)
      ? 'leads outside the plugin'
      : 'is a path that does not start with ./',
  ];
}

export const commandPath: Rule<ServerSubject, PathKind> = {
  id: 'command-path',
  severity: 'error',
  summary: 'command is neither a bare name nor a ./ path inside the plugin.',
  explanation:
    "A command is a name to look up on the user's PATH, or a bundled file written with ./ and forward slashes. Absolute paths, placeholders and anything that resolves outside the plugin are refused.",
  spec: 'Agent Plugins §4.1, §7.2.1',
  bad: { ...stdio({ command: '${PLUGIN_ROOT}/bin/serve' }), 'bin/serve': PROGRAM },
  good: { ...stdio({ command: './bin/serve' }), 'bin/serve': PROGRAM },
  check({ folder, command, cost }, report) {
    const [kind, fault] =
      (isString(command) &&
        !isCommandLine(folder, command.value) &&
        pathFault(folder, command.value)) ||
      [];
    if (!command || fault === undefined) return;
    const bare = isAbsolutePath(command.value) ? programName(command.value) : '';
    const meant =
      kind === 'form'
        ? (asPluginPath(folder, command.value) ?? (isBareCommand(bare) ? bare : undefined))
        : undefined;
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
    const path = env.find(({ name }) => name.toUpperCase() === 'PATH')?.value.value;
    if (!command || !isBareCommand(command.value) || typeof path !== 'string') return;
    if (
      COMMON_PROGRAMS.test(command.value) &&
      /(^|:)\/usr\/bin(:|$)/.test(path) &&
      !path.includes('PLUGIN_')
    )
      return;
    report(
      command,
      `Not every client searches the PATH in "env" for ${quote(command.value)}, so the server may not start. Bundle the program and name it with ./, or leave PATH out.`,
    );
  },
};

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
    const searched = String(
      env.find(({ name }) => name.toUpperCase() === 'PATH')?.value.value ?? '',
    )
      .split(/[:;]/)
      .map((each) => asPluginPath(folder, each));
    const bundled = ['.', './bin', ...searched]
      .map((place) => `${place}/${command.value}`.replace('//', '/'))
      .find((path) => path.startsWith('./') && folder.locate(path).kind === 'file');
    if (bundled === undefined) return;
    report(
      command,
      `Clients look for ${quote(command.value)} on the PATH, not in the plugin, so the bundled program will not start. Use ${quote(bundled)}.`,
      {
        fixes: [changeTo(command, bundled, 'unsafe')],
      },
    );
  },
};
