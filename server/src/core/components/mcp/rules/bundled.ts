import { posix } from 'node:path';
import { replaceFix } from '../../../edits/change';
import { PROGRAM, stdio } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { type Folder, type Place, remedyFor, whyNot } from '../../../files/folder';
import { quote } from '../../../secrets/masking';
import { slashed } from '../../../text/paths';
import { inJson } from '../../../text/words';
import { hasWindowsEnding } from '../../common/programs';
import { ignoredByGit } from '../../common/rules/ignored-by-git';
import { reportNotExecutable } from '../../common/rules/not-executable';
import { type BundledPath, bundledPaths } from '../bundled-paths';
import type { ServerSubject } from '../server-fields';

/** Leaving the plugin is an error of its own for a command or cwd, and allowed for an argument. */
function isExcused({ role, target }: BundledPath, place: Place): boolean {
  if (role !== 'argument') return place.kind === 'outside';
  if (place.kind === 'outside') return target.startsWith('..');
  return place.kind === 'folder';
}

/** Windows adds the ending itself, so ./serve starts serve.cmd. A misspelt or untracked serve is still a fault. */
function isWindowsCommand(folder: Folder, { role, target }: BundledPath, place: Place): boolean {
  const isAbsent = place.kind === 'missing' && !place.spelt && !place.untracked;
  const isFree = isAbsent || place.kind === 'folder';
  return role === 'command' && isFree && hasWindowsEnding(folder, target);
}

/** The path as it is on disk, if it differs only in letter case or slashes. */
function realSpelling(folder: Folder, path: string): string | undefined {
  const withSlashes = slashed(path);
  const place = folder.locate(withSlashes);
  if (place.kind === 'missing') return place.spelt;
  if (withSlashes !== path && 'real' in place) return withSlashes;
  return undefined;
}

export const bundledPathMissing: Rule<ServerSubject> = {
  id: 'bundled-path-missing',
  severity: 'warning',
  outranks: [ignoredByGit],
  summary: 'A bundled command, script or cwd is not there.',
  explanation:
    'The entry is valid, so clients try it and the server fails to start. A path in the wrong letter case works on Windows and macOS and fails on Linux. If the file is a build output, make sure that it is published.',
  spec: 'Agent Plugins §7.2.1',
  bad: { ...stdio({ args: ['${PLUGIN_ROOT}/Server.js'] }), 'server.js': '' },
  good: { ...stdio({ args: ['${PLUGIN_ROOT}/server.js'] }), 'server.js': '' },
  check(subject, report) {
    const { folder } = subject;
    for (const bundled of bundledPaths(folder, subject)) {
      const { role, target, spot, at, base } = bundled;
      const place = folder.locate(target);
      const wanted = role === 'cwd' ? 'folder' : 'file';
      if (place.kind === wanted || isExcused(bundled, place)) continue;
      if (isWindowsCommand(folder, bundled, place)) continue;
      if (!subject.dialect && role !== 'argument' && folder.leadsOutside(target)) continue;
      const spelt = realSpelling(folder, target);
      if (spelt === undefined) {
        const fault = whyNot(wanted, place);
        const remedy = remedyFor(place, `Correct the path, or put the ${wanted} in the plugin.`);
        const outcome = role === 'argument' ? 'may fail' : 'will fail';
        report(at, `${quote(target)} ${fault}, so the server ${outcome} to start. ${remedy}`);
        continue;
      }
      const text = posix.relative(`/${base}`, `/${spelt}`);
      report(
        at,
        `${quote(target)} is really spelt ${quote(spelt)}, so the server will fail to start on Linux. Match its letter case and slashes.`,
        { fixes: [replaceFix(`Change to ${text}`, 'safe', spot, inJson(text))] },
      );
    }
  },
};

export const commandNotExecutable: Rule<ServerSubject> = {
  id: 'command-not-executable',
  severity: 'warning',
  outranks: [ignoredByGit],
  summary: 'A bundled command lacks the execute permission.',
  explanation:
    'On macOS and Linux the client cannot start it. Users get the permission that git records, so for a tracked file that is the one that counts. git update-index --chmod=+x sets it, also on Windows.',
  spec: 'Agent Plugins §7.2.1',
  bad: { ...stdio({ command: './serve' }), serve: '#!/bin/sh\n' },
  good: { ...stdio({ command: './serve' }), serve: PROGRAM },
  check: reportNotExecutable,
};
