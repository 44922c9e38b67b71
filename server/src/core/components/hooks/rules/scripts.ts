import { posix } from 'node:path';
import { editFix, type Fix, replace, replaceFix } from '../../../edits/change';
import type { Rule } from '../../../engine/rule';
import { remedyFor, whyNot } from '../../../files/folder';
import { quote } from '../../../secrets/masking';
import { join, parentOf } from '../../../text/paths';
import { textOf } from '../../../text/source';
import { inJson } from '../../../text/words';
import { ignoredByGit } from '../../common/rules/ignored-by-git';
import { reportNotExecutable } from '../../common/rules/not-executable';
import { hook, hookRunning, RUN_SCRIPT, SPEC } from '../examples';
import { isBundled, type Script } from '../scripts';
import type { CommandsSubject } from '../subjects';

export const hookScriptMissing: Rule<CommandsSubject> = {
  id: 'hook-script-missing',
  severity: 'warning',
  outranks: [ignoredByGit],
  summary: 'The script that a hook starts is not in the plugin.',
  explanation:
    'The client lists the hook, and it fails each time its event comes. A path in the wrong letter case works on Windows and macOS and fails on Linux. If the file is a build output, make sure that it is published.',
  spec: SPEC,
  bad: hookRunning('"${CLAUDE_PLUGIN_ROOT}/Start.sh"'),
  good: hookRunning(RUN_SCRIPT),
  check({ folder, dialect, scripts }, report) {
    for (const script of scripts.filter((each) => isBundled(each, dialect))) {
      const { target, base, at, spot, isProgram } = script;
      const place = folder.locate(target);
      if (place.kind === 'file' || (place.kind === 'folder' && !isProgram)) continue;
      // Node finds a module without its extension.
      if (!isProgram && folder.locate(`${target}.js`).kind === 'file') continue;
      if (place.kind !== 'missing' || place.spelt === undefined) {
        const fault = whyNot('file', place);
        const remedy = remedyFor(place, 'Correct the path, or put the file in the plugin.');
        report(at, `${quote(target)} ${fault}, so this hook fails. ${remedy}`);
        continue;
      }
      const text = posix.relative(`/${base}`, `/${place.spelt}`);
      report(
        at,
        `${quote(target)} is really spelt ${quote(place.spelt)}, so this hook fails on Linux. Match its letter case.`,
        { fixes: [replaceFix(`Change to ${text}`, 'unsafe', spot, inJson(text))] },
      );
    }
  },
};

export const hookScriptNotExecutable: Rule<CommandsSubject> = {
  id: 'hook-script-not-executable',
  severity: 'warning',
  outranks: [ignoredByGit],
  summary: 'The script that a hook starts lacks the execute permission.',
  explanation:
    'On macOS and Linux the shell cannot start it. A script that is handed to an interpreter, as in bash start.sh, needs no permission. For a tracked file, the permission that git records counts. git update-index --chmod=+x sets it, also on Windows.',
  spec: SPEC,
  bad: { ...hook({ command: RUN_SCRIPT }), 'start.sh': '#!/bin/sh\n' },
  good: hookRunning(RUN_SCRIPT),
  check: reportNotExecutable,
};

function fromRootFix({ word, quoting, from }: Script, path: string): Fix | undefined {
  if (quoting === "'") return undefined;
  const quoted = quoting === 'bare' ? `"${path}"` : path;
  // The quote that closed inside the old word must close again.
  const text = textOf(word).includes('"') ? `${path}"` : quoted;
  // Only the author knows whether the project was meant.
  const safety = from === 'project' ? 'manual' : 'unsafe';
  return editFix(`Change to ${path}`, safety, word.source, [replace(word, inJson(text))]);
}

export const hookPathInProject: Rule<CommandsSubject> = {
  id: 'hook-path-in-project',
  severity: 'warning',
  summary: "A hook names a bundled script by a path that resolves in the user's project.",
  explanation:
    "Claude Code, Codex and Gemini CLI start hooks in the user's project, so a relative path works only while you try the plugin in its own folder. A path that names nothing in the plugin is taken to mean the project. One that starts with the project's variable may be meant so, and only the editor offers to change it.",
  spec: SPEC,
  bad: hookRunning('./start.sh'),
  good: hookRunning(RUN_SCRIPT),
  check({ folder, dialect, format, scripts, isShared }, report) {
    const variables = dialect.rootVariables;
    for (const script of scripts.filter((each) => !isBundled(each, dialect))) {
      const { target, base, at } = script;
      const beside = join(parentOf(at.source.file), target);
      const meant = [target, beside].find((path) => folder.locate(path).kind === 'file');
      if (meant === undefined) continue;
      const variable = (isShared() ? variables.at(-1) : undefined) ?? variables[0];
      const path = `\${${variable}}/${posix.relative(`/${base}`, `/${meant}`)}`;
      const message =
        script.from === 'project'
          ? `This runs ${quote(target)} of the user's project, and the plugin has such a file too. Did you mean the plugin's? If so, write ${quote(path)}.`
          : `${format.name} looks for ${quote(target)} in the user's project, not in the plugin, so this hook fails. Write ${quote(path)}.`;
      report(at, message, { fixes: [fromRootFix(script, path)] });
    }
  },
};
