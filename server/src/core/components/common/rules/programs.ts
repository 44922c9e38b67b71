// Faults in the text of a program that a server or hook starts.
import { type Fix, replace } from '../../../edits/change';
import { type Example, PROGRAM, stdio } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import type { Folder } from '../../../files/folder';
import { quote } from '../../../secrets/masking';
import { removeBomFix } from '../byte-order-mark';
import { crlfIn, hasWindowsTwin, unixPrograms } from '../programs';
import type { ProgramsSubject } from '../subjects';

const SPEC = 'How systems start programs';

const serving = (program: string): Example => ({
  ...stdio({ command: './serve' }),
  serve: { program },
});

/** A file that git tracks is cured only once it is added again, which is left to the author. */
function lineEndsFix(folder: Folder, file: string, isTracked: boolean): Fix | undefined {
  const source = folder.peek(file);
  if (!source) return undefined;
  const edit = replace(source.spot(0, source.text.length), source.text.replace(/\r+\n/g, '\n'));
  return {
    title: isTracked ? 'Convert to LF here, for you to add to git' : 'Convert its line ends to LF',
    safety: isTracked ? 'manual' : 'unsafe',
    changes: [{ kind: 'edit', source, edits: [edit], changesLineEnds: true }],
  };
}

const CRLF_ADVICE = {
  disk: 'Save it with LF, and keep it so with "text eol=lf" for it in .gitattributes.',
  both: 'Set "text eol=lf" for it in .gitattributes, save it with LF, add it to git again and commit.',
  git: 'It has LF here, so add it to git again, and set "text eol=lf" for it in .gitattributes in place of any eol=crlf.',
};

export const programCrlf: Rule<ProgramsSubject> = {
  id: 'program-crlf',
  severity: 'warning',
  summary: 'A script that a server or hook starts has Windows line ends.',
  explanation:
    'macOS and Linux take the carriage return for a part of the #! line, and find no such interpreter. A shell also takes it for a part of each command. In a repository, what counts is the text that git records, and eol=crlf in .gitattributes; CRLF that core.autocrlf puts in your own folder is fine. A line such as "*.sh text eol=lf" in .gitattributes keeps LF on every machine.',
  spec: SPEC,
  bad: serving('#!/bin/sh\r\n'),
  good: serving('#!/bin/sh\n'),
  check({ folder, programs, failure }, report) {
    for (const program of unixPrograms(folder, programs)) {
      const where = crlfIn(folder, program);
      if (!where) continue;
      const { target, real, at, isShellScript } = program;
      const fault = isShellScript ? 'CRLF line ends' : 'a #! line that ends in CRLF';
      const has = where === 'disk' ? 'has' : 'is checked out of git with';
      report(
        at,
        `${quote(target)} ${has} ${fault}, so on macOS and Linux ${failure}. ${CRLF_ADVICE[where]}`,
        { fixes: [where !== 'git' && lineEndsFix(folder, real, where === 'both')] },
      );
    }
  },
};

export const programByteOrderMark: Rule<ProgramsSubject> = {
  id: 'program-byte-order-mark',
  severity: 'warning',
  summary: 'A byte order mark stands before the #! line of a bundled program.',
  explanation:
    'macOS and Linux look for #! in the first two bytes. Behind the mark they miss it, and the file either does not start or is read by a shell, whatever its language. Editors do not show the mark.',
  spec: SPEC,
  bad: serving('\uFEFF#!/usr/bin/env node\n'),
  good: serving('#!/usr/bin/env node\n'),
  check({ folder, programs }, report) {
    for (const program of unixPrograms(folder, programs)) {
      const { target, real, at, startedBy, shebang, head } = program;
      if (startedBy !== 'system' || shebang === undefined || !head.bom) continue;
      const source = folder.peek(real);
      report(
        at,
        `${quote(target)} has a byte order mark before its #! line, so macOS and Linux do not start the interpreter that it names. Save it as UTF-8 without the mark.`,
        { fixes: [source && { ...removeBomFix(source), safety: 'unsafe' }] },
      );
    }
  },
};

export const programNotForWindows: Rule<ProgramsSubject> = {
  id: 'program-not-for-windows',
  severity: 'info',
  convention: true,
  summary: 'A server or hook starts a script that Windows cannot start.',
  explanation:
    'Windows does not read #! lines, and has no sh. Name an interpreter that it has, such as node, as the command, or put a .cmd, .bat or .exe of the same name beside the script. Claude Code runs hooks in Git Bash there, so its hooks are not reported. A hook for Copilot takes its Windows command in "powershell", and one for Codex in "commandWindows". If the plugin is not for Windows, turn this rule off.',
  spec: SPEC,
  bad: { ...stdio({ command: './serve' }), serve: PROGRAM },
  good: { ...stdio({ command: './serve' }), serve: PROGRAM, 'serve.cmd': '@echo off\n' },
  check({ folder, programs, windowsAdvice }, report) {
    if (windowsAdvice === undefined) return;
    for (const { target, at, shebang, isShellScript } of unixPrograms(folder, programs)) {
      if (!isShellScript && shebang === undefined) continue;
      if (hasWindowsTwin(folder, target)) continue;
      const kind = isShellScript ? 'is a shell script' : 'relies on its #! line';
      report(at, `${quote(target)} ${kind}, so it may not start on Windows. ${windowsAdvice}`);
    }
  },
};
