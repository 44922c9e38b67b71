import { posix } from 'node:path';
import { replaceFix } from '../../../edits/change';
import { PROGRAM, stdio } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { whyNot } from '../../../files/folder';
import { quote } from '../../../secrets/credentials';
import { inJson } from '../../../text/words';
import { ignoredByGit } from '../../common/rules/ignored-by-git';
import { bundledPaths } from '../bundled-paths';
import type { ServerSubject } from '../server-fields';

const WINDOWS_PROGRAM = /\.(exe|cmd|bat|com)$/i;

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
    for (const { role, target: path, spot, at: node, base } of bundledPaths(
      subject.folder,
      subject,
    )) {
      const place = subject.folder.locate(path);
      const wanted = role === 'cwd' ? 'folder' : 'file';
      // Leaving the plugin is an error of its own for a command or cwd, and allowed for an argument.
      if (
        place.kind === wanted ||
        (place.kind === 'outside' && (role !== 'argument' || path.startsWith('..'))) ||
        (role === 'argument' && place.kind === 'folder')
      )
        continue;
      const slashed = subject.folder.locate(path.replaceAll('\\', '/'));
      const spelt =
        slashed.kind === 'missing'
          ? slashed.spelt
          : path.includes('\\') && 'real' in slashed
            ? path.replaceAll('\\', '/')
            : undefined;
      if (spelt === undefined) {
        report(
          node,
          `${quote(path)} ${whyNot(wanted, place)}, so the server ${role === 'argument' ? 'may' : 'will'} fail to start. Correct the path, or put the ${wanted} in the plugin.`,
        );
        continue;
      }
      const text = posix.relative(`/${base}`, `/${spelt}`);
      report(
        node,
        `${quote(path)} is really spelt ${quote(spelt)}, so the server will fail to start on Linux. Match its letter case and slashes.`,
        {
          fixes: [replaceFix(`Change to ${text}`, 'safe', spot, inJson(text))],
        },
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
    'On macOS and Linux the client cannot start it. Git stores the permission; on Windows, where Pluglens cannot see it, set it with git update-index --chmod=+x.',
  spec: 'Agent Plugins §7.2.1',
  bad: { ...stdio({ command: './serve' }), serve: '#!/bin/sh\n' },
  good: { ...stdio({ command: './serve' }), serve: PROGRAM },
  check({ folder, command }, report) {
    const place =
      command?.value.startsWith('./') && !WINDOWS_PROGRAM.test(command.value)
        ? folder.locate(command.value)
        : undefined;
    if (!command || place?.kind !== 'file' || folder.executable(place.real) !== false) return;
    report(
      command,
      `${quote(command.value)} is not executable, so the server will fail to start. Give it the execute permission (chmod +x).`,
      {
        fixes: [
          {
            title: 'Make it executable',
            safety: 'unsafe',
            changes: [{ kind: 'make-executable', file: place.real }],
          },
        ],
      },
    );
  },
};
