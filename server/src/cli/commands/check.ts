import { PluginCheck } from '../../core/check';
import { PROFILES } from '../../core/clients/profiles';
import { Failure } from '../../core/files';
import { Draft } from '../../core/fixes/draft';
import { fixAll } from '../../core/fixes/fix-all';
import { Folder } from '../../core/folder';
import { verdictOf } from '../../core/model/verdict';
import { reported } from '../../core/reported';
import { ruleCrashed } from '../../core/rules/run';
import { count, messageOf } from '../../core/words';
import { applyChanges } from '../../workspace/apply';
import { Disk, relativePath } from '../../workspace/disk';
import { isIgnored, Projects, type Settings } from '../../workspace/project';
import { formatDiff } from '../formats/diff';
import { formatGithub } from '../formats/github';
import { formatJson } from '../formats/json';
import type { Result } from '../formats/result';
import { formatSarif } from '../formats/sarif';
import { formatText } from '../formats/text';
import { print, progress, wantsColour, warn } from '../output';
import { findPlugins } from '../plugins';
import { type ExitCode, oneOf, parse } from '../usage';

const FORMATS = { text: formatText, json: formatJson, sarif: formatSarif, github: formatGithub };

const shown = (root: string): string => relativePath(process.cwd(), root) || '.';

/** A wrong project file stops the run: going on without it would report what the author turned off. */
export function settingsOf(projects: Projects, root: string): Settings {
  const settings = projects.settingsFor(root);
  const problems = settings.project.problems.map(({ at, message }) => {
    const { line, character } = at.source.position(at.start);
    return `${shown(settings.file ?? '')}:${line + 1}:${character + 1}: ${message}`;
  });
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return settings;
}

export function checkPlugin(disk: Disk, root: string, settings: Settings): Result {
  const files = disk.filesOf(root);
  const parts = new PluginCheck(files, settings.clients.length > 0).parts();
  const textOf = (file: string): string | undefined => {
    const source = new Folder(files).read(file);
    return source instanceof Failure ? undefined : source.text;
  };
  return { root: shown(root), name: parts[0]?.name ?? '', parts, verdict: verdictOf(parts), findings: reported(parts, settings), clients: settings.clients, textOf };
}

export function exitCodeOf(results: Result[], strict = false): ExitCode {
  const findings = results.flatMap((result) => result.findings);
  if (findings.some(({ rule }) => rule === ruleCrashed.id)) return 2;
  return findings.some(({ severity }) => severity === 'error' || (strict && severity === 'warning')) ? 1 : 0;
}

function fixOnDisk(disk: Disk, root: string, reporting: Settings, unsafe: boolean): number {
  const apply: Parameters<typeof fixAll>[0]['apply'] = (changes) => {
    try {
      applyChanges(root, changes);
    } catch (error) {
      throw new Error(`A fix in ${shown(root)} could not be written, and the rest were not tried. ${messageOf(error)}`, { cause: error });
    }
    if (changes.some(({ kind }) => kind === 'move' || kind === 'create')) disk.forget();
  };
  return fixAll({ files: () => disk.filesOf(root), apply, reporting, unsafe }).length;
}

function printFixes(disk: Disk, root: string, reporting: Settings, unsafe: boolean): number {
  const draft = new Draft(disk.filesOf(root));
  const fixed = fixAll({ files: () => draft, apply: (changes) => draft.apply(changes), reporting, unsafe });
  print(formatDiff(shown(root), draft.changes()));
  return fixed.length;
}

export function check(args: string[]): ExitCode {
  const { values, positionals } = parse(args, {
    format: { type: 'string', default: 'text' },
    strict: { type: 'boolean' },
    client: { type: 'string', multiple: true },
    fix: { type: 'boolean' },
    'unsafe-fixes': { type: 'boolean', default: false },
    diff: { type: 'boolean' },
    verbose: { type: 'boolean', default: false },
  });
  const format = FORMATS[oneOf('format', values.format, ['text', 'json', 'sarif', 'github'])];
  const unsafe = values['unsafe-fixes'];
  if (unsafe && !values.fix && !values.diff) throw new Error('--unsafe-fixes goes with --fix or --diff.');
  if (values.diff && values.format !== 'text') throw new Error('--diff prints a diff, so it takes no --format.');
  const disk = new Disk();
  const projects = new Projects(disk, values.client?.map((id) => oneOf('client', id, PROFILES.map((profile) => profile.id))));
  const plugins = findPlugins(disk, positionals.length > 0 ? positionals : ['.']).map((root) => ({ root, settings: settingsOf(projects, root) })).filter(({ settings }) => !isIgnored(settings));
  let fixed = 0;
  const results = plugins.map(({ root, settings }, index) => {
    if (process.uptime() > 0.5) progress(`Checking ${index + 1} of ${plugins.length}: ${shown(root)}`);
    if (values.diff || values.fix) fixed += (values.diff ? printFixes : fixOnDisk)(disk, root, settings, unsafe);
    return checkPlugin(disk, root, settings);
  });
  if (values.diff) warn(`${count(fixed, 'finding')} would be fixed${unsafe ? '' : ', without --unsafe-fixes'}. Nothing was written.`);
  else print(format(results, { colour: wantsColour(), verbose: values.verbose, fixed }));
  return exitCodeOf(results, values.strict);
}
