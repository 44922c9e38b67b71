// Windows has no process groups. A process keeps the id of its parent, even when that has
// exited and its id has gone to another, so the times of their starts decide who belongs.
import { execFile } from 'node:child_process';
import { systemProgram } from './programs';

/** Times are milliseconds since 1970. */
export interface Listed {
  pid: number;
  parent: number;
  started: number;
}

/** The time in which an id was surely one process's. */
export interface Lifetime {
  pid: number;
  started: number;
  until: number;
}

const LISTING_MS = 10_000;
const LISTING = [
  "Get-CimInstance -Query 'SELECT ProcessId, ParentProcessId, CreationDate FROM Win32_Process'",
  'Where-Object CreationDate',
  "ForEach-Object { '{0} {1} {2}' -f $_.ProcessId, $_.ParentProcessId, $_.CreationDate.ToUniversalTime().ToString('o') }",
].join(' | ');

export function parseListing(text: string): Listed[] {
  return [...text.matchAll(/^(\d+) (\d+) (\S+Z)\r?$/gm)].map(([, pid, parent, time = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    started: Date.parse(time),
  }));
}

/** Empty where PowerShell is missing or forbidden. */
export async function listProcesses(): Promise<Listed[]> {
  const powerShell = systemProgram('WindowsPowerShell/v1.0/powershell.exe');
  const args = ['-NoProfile', '-NonInteractive', '-Command', LISTING];
  const options = { windowsHide: true, timeout: LISTING_MS };
  const printed = new Promise<string>((resolve) => {
    execFile(powerShell, args, options, (_, stdout) => resolve(stdout)).stdin?.end();
  });
  return parseListing(await printed.catch(() => ''));
}

const isChildOf = (each: Listed, { pid, started, until }: Lifetime): boolean =>
  each.parent === pid && each.started >= started && each.started <= until;

const keyOf = ({ pid, started }: Listed | Lifetime): string => `${pid} ${started}`;

/** The descendants of one process. It remembers them, since the line to one breaks when its parent exits. */
export class Family {
  private readonly members = new Map<string, Lifetime>();

  /** The descendants in a listing that was begun at `listedAt`. */
  livingIn(listing: Listed[], listedAt: number, leader: Lifetime): number[] {
    const living = new Set(listing.filter((each) => this.members.has(keyOf(each))));
    for (const parent of [leader, ...this.members.values()]) {
      for (const each of listing) if (isChildOf(each, parent)) living.add(each);
    }
    // The loop also visits what it adds.
    for (const { pid, started } of living) {
      const member = { pid, started, until: listedAt };
      this.members.set(keyOf(member), member);
      const stillRunning = { ...member, until: Infinity };
      for (const each of listing) if (isChildOf(each, stillRunning)) living.add(each);
    }
    return [...living].map(({ pid }) => pid);
  }
}
