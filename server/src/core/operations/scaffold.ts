// What New Plugin, Add Skill and Add MCP Server create. Each throws a message for the author when it cannot.
import { asPluginPath } from '../components/mcp/command-paths';
import type { Change } from '../edits/change';
import { jsonFile } from '../edits/json-edits';
import type { Folder } from '../files/folder';
import { addServers } from '../formats/agent-plugins/add-servers';
import { toPortable } from '../formats/native/translate';
import { quote } from '../secrets/credentials';
import { schemaUrl } from '../spec/agent-plugins';
import { isAbsolutePath, programName, type ServerEntry } from '../spec/server-entry';
import { yamlText } from '../syntax/frontmatter';
import { runsScripts, splitCommandLine } from '../syntax/shell';
import { nearestName } from '../text/names';
import { nameProblem } from '../text/new-names';

export function newSkill(
  folder: Folder,
  name: string,
  description: string,
): Change & { kind: 'create' } {
  const problem =
    nameProblem(name, 'skill') ??
    (folder.isFree(`skills/${name}`) ? undefined : `skills/${name} exists already.`);
  if (problem) throw new Error(problem);
  if (description.trim() === '' || description.length > 1024)
    throw new Error('A description has 1 to 1,024 characters.');
  const text = `---\nname: ${yamlText(name)}\ndescription: ${yamlText(description.trim())}\n---\n\n# ${name}\n\nWrite the steps that the agent should follow.\n`;
  return { kind: 'create', file: `skills/${name}/SKILL.md`, text };
}

export function newPlugin(folder: Folder, folderName: string): Change[] {
  const name = nearestName(folderName, 'plugin');
  if (!name)
    throw new Error(
      `No plugin name can be made of ${quote(folderName)}. Choose a folder name with letters a to z or digits.`,
    );
  if (!folder.isFree('plugin.json')) throw new Error('The folder has a plugin.json already.');
  const manifest: Change = {
    kind: 'create',
    file: 'plugin.json',
    text: jsonFile({ $schema: schemaUrl('plugin'), name, version: '0.1.0' }),
  };
  const description = `Explains what the ${name} plugin can do. Use when the user asks about ${name}.`;
  return folder.isFree('skills')
    ? [manifest, newSkill(folder, 'getting-started', description)]
    : [manifest];
}

function commandEntry(folder: Folder, words: string[]): object {
  const assigned = words.findIndex((word) => !/^\w+=/.test(word));
  const [command = '', ...args] = words.slice(assigned);
  const bundled = (word: string): string | undefined => {
    const path = asPluginPath(folder, word);
    return path !== undefined && folder.locate(path).kind === 'file' ? path : undefined;
  };
  const program =
    (runsScripts(command) && !/[/\\]/.test(command)
      ? undefined
      : (bundled(command) ?? bundled(`bin/${command}`))) ?? command;
  const script = runsScripts(command)
    ? args.find((arg) => /\.(m?js|cjs|m?ts|py|sh|rb)$/.test(arg))
    : undefined;
  const absent = [program.startsWith('./') ? program : undefined, script].find(
    (word) => word !== undefined && !bundled(word),
  );
  if (absent !== undefined)
    throw new Error(`${quote(absent)} is not a file in the plugin. Put it there first.`);
  return {
    // An installed program's full path holds only on this machine.
    command: isAbsolutePath(program) ? programName(program) : program,
    args: args.map(
      (arg) =>
        (/[./\\]/.test(arg) ? bundled(arg)?.replace('./', '${PLUGIN_ROOT}/') : undefined) ?? arg,
    ),
    env: Object.fromEntries(
      words
        .slice(0, assigned)
        .map((word) => [word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1)]),
    ),
  };
}

/** A pasted command line or URL as an entry, with an id to suggest. */
export function parseServer(folder: Folder, pasted: string): { id: string; entry: ServerEntry } {
  const text = pasted.trim();
  const isUrl = /^\w+:\/\/\S*$/.test(text);
  const words = isUrl ? [] : splitCommandLine(text);
  if (text === '') throw new Error('Paste a command line or a URL.');
  if (!words)
    throw new Error(
      'Only a shell could run this. Give one program and its arguments, with quotes closed.',
    );
  const { entry, obstacle } = toPortable(
    isUrl ? { url: text } : commandEntry(folder, words),
    'claude-code',
  );
  if (!entry || obstacle) throw new Error(`This server ${obstacle}.`);
  const label =
    entry.type === 'stdio'
      ? (entry.args?.find((arg) => !/^(-|run$)/.test(arg)) ?? entry.command)
          .replace(/(?<=.)@[^/]*$/, '')
          .replace(/^.*\/|\.\w+$/g, '')
      : new URL(entry.url).hostname
          .replace(/^(mcp|api|www)\.|\.[a-z]+$/g, '')
          .replace(/^[\d.[\]:]+$/, 'local');
  return { id: nearestName(label, 'skill') ?? 'server', entry };
}

export function newServer(folder: Folder, id: string, pasted: string): Change {
  const change = addServers(folder, { [id]: parseServer(folder, pasted).entry });
  if (!change)
    throw new Error(`mcp.json has a server ${quote(id)} already, or needs repair first.`);
  return change;
}
