// What New Plugin, Add Skill and Add MCP Server create. Each throws a message for the author when it cannot.
import { asPluginPath } from '../components/mcp/command-paths';
import type { Change } from '../edits/change';
import { jsonFile } from '../edits/json-edits';
import type { Folder } from '../files/folder';
import { addServers } from '../formats/agent-plugins/add-servers';
import { toPortable } from '../formats/native/translate';
import { quote } from '../secrets/masking';
import { MANIFEST_FILE, schemaUrl } from '../spec/agent-plugins';
import { SKILL_FILE, SKILLS_FOLDER } from '../spec/agent-skills';
import {
  isAbsolutePath,
  programName,
  type ServerEntry,
  type StdioEntry,
} from '../spec/server-entry';
import { yamlText } from '../syntax/frontmatter';
import { pastedUrl, pastedWords } from '../syntax/pasted';
import { runsScripts } from '../syntax/shell';
import { nearestName } from '../text/names';
import { nameProblem } from '../text/new-names';

export function newSkill(
  folder: Folder,
  name: string,
  description: string,
  home = SKILLS_FOLDER,
): Change & { kind: 'create' } {
  const problem = nameProblem(name, 'skill');
  if (problem) throw new Error(problem);
  const place = `${home}/${name}`;
  if (!folder.isFree(place)) throw new Error(`${place} exists already.`);
  if (description.trim() === '' || description.length > 1024)
    throw new Error('A description has 1 to 1,024 characters.');
  const lines = [
    '---',
    `name: ${yamlText(name)}`,
    `description: ${yamlText(description.trim())}`,
    '---',
    '',
    `# ${name}`,
    '',
    'Write the steps that the agent should follow.',
    '',
  ];
  return { kind: 'create', file: `${place}/${SKILL_FILE}`, text: lines.join('\n') };
}

export function newPlugin(folder: Folder, folderName: string): Change[] {
  const name = nearestName(folderName, 'plugin');
  if (!name)
    throw new Error(
      `No plugin name can be made of ${quote(folderName)}. Choose a folder name with letters a to z or digits.`,
    );
  if (!folder.isFree(MANIFEST_FILE)) throw new Error('The folder has a plugin.json already.');
  const manifest: Change = {
    kind: 'create',
    file: MANIFEST_FILE,
    text: jsonFile({ $schema: schemaUrl('plugin'), name, version: '0.1.0' }),
  };
  if (!folder.isFree(SKILLS_FOLDER)) return [manifest];
  const description = `Explains what the ${name} plugin can do. Use when the user asks about ${name}.`;
  return [manifest, newSkill(folder, 'getting-started', description)];
}

/** The `./` path of the plugin's file that a word names, if it names one. */
function bundledFile(folder: Folder, word: string): string | undefined {
  const path = asPluginPath(folder, word);
  if (path === undefined) return undefined;
  return folder.locate(path).kind === 'file' ? path : undefined;
}

function requireBundled(folder: Folder, word: string): void {
  if (bundledFile(folder, word)) return;
  throw new Error(`${quote(word)} is not a file in the plugin. Put it there first.`);
}

/** The plugin's own program of that name, or else the command as it was written. */
function programFor(folder: Folder, command: string): string {
  const hasFolder = /[/\\]/.test(command);
  if (runsScripts(command) && !hasFolder) return command;
  return bundledFile(folder, command) ?? bundledFile(folder, `bin/${command}`) ?? command;
}

function scriptOf(command: string, args: string[]): string | undefined {
  if (!runsScripts(command)) return undefined;
  return args.find((arg) => /\.(m?js|cjs|m?ts|py|sh|rb)$/.test(arg));
}

function portableArgument(folder: Folder, arg: string): string {
  const looksLikePath = /[./\\]/.test(arg);
  if (!looksLikePath) return arg;
  const file = bundledFile(folder, arg);
  if (file === undefined) return arg;
  return file.replace('./', '${PLUGIN_ROOT}/');
}

/** An installed program's full path holds only on this machine. */
function installedName(path: string): string {
  const name = programName(path);
  if (!name.includes(' ')) return name;
  throw new Error(
    `A command cannot have a space, as ${quote(name)} has. Put it in the plugin first.`,
  );
}

const isAssignment = (word: string): boolean => /^\w+=/.test(word);

function splitAssignment(word: string): [name: string, value: string] {
  const sign = word.indexOf('=');
  return [word.slice(0, sign), word.slice(sign + 1)];
}

function commandEntry(folder: Folder, words: string[]): object {
  const commandIndex = words.findIndex((word) => !isAssignment(word));
  const assignments = words.slice(0, commandIndex);
  const [command = '', ...args] = words.slice(commandIndex);

  const program = programFor(folder, command);
  if (program.startsWith('./')) requireBundled(folder, program);
  else if (pastedUrl(program)) throw new Error('Paste the address alone, with nothing after it.');
  const script = scriptOf(command, args);
  if (script !== undefined) requireBundled(folder, script);

  return {
    command: isAbsolutePath(program) ? installedName(program) : program,
    args: args.map((arg) => portableArgument(folder, arg)),
    env: Object.fromEntries(assignments.map(splitAssignment)),
  };
}

/** A pasted command line or URL, as a native file would hold it. */
function nativeEntry(folder: Folder, text: string): object {
  const url = pastedUrl(text);
  if (url !== undefined && !bundledFile(folder, text)) return { url };
  const words = pastedWords(text);
  if (!words) {
    throw new Error(
      'Only a shell could run this. Give one program and its arguments, with quotes closed.',
    );
  }
  return commandEntry(folder, words);
}

/** The bare name of the package, script or program that runs. */
function commandLabel({ command, args }: StdioEntry): string {
  const operand = args?.find((arg) => !arg.startsWith('-') && arg !== 'run');
  const withoutVersion = (operand ?? command).replace(/(?<=.)@[^/]*$/, '');
  const folderOrExtension = /^.*[/\\]|\.\w+$/g;
  return withoutVersion.replace(folderOrExtension, '');
}

/** The telling part of the host's name. */
function hostLabel(url: string): string {
  const prefixOrTopLevel = /^(mcp|api|www)\.|\.[a-z]+$/g;
  const name = new URL(url).hostname.replace(prefixOrTopLevel, '');
  const isAddress = /^[\d.[\]:]+$/.test(name);
  return isAddress ? 'local' : name;
}

/** A pasted command line or URL as an entry, with an id to suggest. */
export function parseServer(folder: Folder, pasted: string): { id: string; entry: ServerEntry } {
  const text = pasted.trim();
  if (text === '') throw new Error('Paste a command line or a URL.');
  const { entry, obstacle } = toPortable(nativeEntry(folder, text), 'claude-code');
  if (!entry || obstacle) throw new Error(`This server ${obstacle}.`);
  const label = entry.type === 'stdio' ? commandLabel(entry) : hostLabel(entry.url);
  return { id: nearestName(label, 'skill') ?? 'server', entry };
}

export function newServer(folder: Folder, id: string, pasted: string): Change {
  const change = addServers(folder, { [id]: parseServer(folder, pasted).entry });
  if (!change)
    throw new Error(`mcp.json has a server ${quote(id)} already, or needs repair first.`);
  return change;
}
