// What can be told of a bundled program from its first lines and from git.
import type { Head } from '../../files/files';
import type { Folder } from '../../files/folder';
import { isWindowsProgram, WINDOWS_ENDINGS } from '../../spec/server-entry';
import { isPosixShell } from '../../syntax/shell';
import { join, nameOf, parentOf } from '../../text/paths';
import type { Spot } from '../../text/source';

/** A bundled file that a server or hook starts. */
export interface Program {
  target: string;
  at: Spot;
  /** Whether the system starts it, or sh or its kin is given it to read. */
  startedBy: 'system' | 'shell';
}

export interface FoundProgram extends Program {
  real: string;
  /** Its `#!` line, without the line end. */
  shebang?: string;
  head: Head;
  isShellScript: boolean;
}

function found(folder: Folder, program: Program): FoundProgram[] {
  const { target, startedBy } = program;
  const place = folder.locate(target);
  if (place.kind !== 'file' || isWindowsProgram(target)) return [];
  const head = folder.head(place.real);
  const shebang = /^#![^\r\n]*/.exec(head.text)?.[0];
  if (shebang === undefined && /\.ps1$/i.test(target)) return [];
  const namesShell = shebang?.split(/\s+/).some(isPosixShell) ?? /\.(ba)?sh$/.test(target);
  const isShellScript = startedBy === 'shell' || namesShell;
  return [{ ...program, real: place.real, shebang, head, isShellScript }];
}

/** The programs that are there, and that macOS or Linux is meant to run. */
export const unixPrograms = (folder: Folder, programs: readonly Program[]): FoundProgram[] =>
  programs.flatMap((program) => found(folder, program));

/** Whether there is a serve.cmd or its like, which Windows starts for serve. */
export function hasWindowsEnding(folder: Folder, target: string): boolean {
  const parent = parentOf(target);
  const wanted = WINDOWS_ENDINGS.map((ending) => nameOf(target).toLowerCase() + ending);
  return [...folder.entries(parent).keys()]
    .filter((name) => wanted.includes(name.toLowerCase()))
    .some((name) => folder.locate(join(parent, name)).kind === 'file');
}

/** Whether serve or serve.sh has a serve.cmd or its like beside it. */
export const hasWindowsTwin = (folder: Folder, target: string): boolean =>
  [target, target.replace(/\.\w+$/, '')].some((stem) => hasWindowsEnding(folder, stem));

/** The system reads only the first line. A shell reads all, and a few in a here-document may be meant. */
function isBrokenByCrlf({ head, isShellScript }: FoundProgram): boolean {
  const lines = head.text.split('\n').slice(0, -1);
  const withCr = lines.filter((line) => line.endsWith('\r'));
  if (lines[0]?.endsWith('\r')) return true;
  return isShellScript && withCr.length > lines.length / 2;
}

/** env -S and Perl's own switches take the carriage return for a space. */
const FORGIVING_SHEBANG = /\benv\s+-S|\bperl\s/;

function mindsCrlf({ shebang, isShellScript }: FoundProgram): boolean {
  if (isShellScript) return true;
  return shebang !== undefined && !FORGIVING_SHEBANG.test(shebang);
}

/** Where the CRLF line ends that break a program are, if users get any. */
export function crlfIn(folder: Folder, program: FoundProgram): 'disk' | 'git' | 'both' | undefined {
  if (!mindsCrlf(program)) return undefined;
  const { real, at, head } = program;
  const isBrokenHere = isBrokenByCrlf(program);
  const recorded = folder.recorded(real);
  if (!recorded) {
    // On Windows, git usually converts a new file's line ends as it is added.
    const isWindows = folder.executable(real) === undefined;
    const mayBeConverted = isWindows && folder.recorded(at.source.file) !== undefined;
    return isBrokenHere && !mayBeConverted ? 'disk' : undefined;
  }
  // To ask would mean reading all of it.
  if (head.isHuge && !isBrokenHere) return undefined;
  if (!recorded.hasCrlf()) return undefined;
  return isBrokenHere ? 'both' : 'git';
}
