// Clients start servers in process groups of their own, and may exit before them.
// Such a process is still known by the scratch home in its environment, or by its parent.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

interface Running {
  pid: number;
  parent: number;
  hasHome: boolean;
}

function inProc(pid: string, home: string): Running[] {
  try {
    const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
    const [state, parent] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (state === 'Z') return [];
    const variables = fs.readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
    const hasHome = variables.includes(`HOME=${home}`);
    return [{ pid: Number(pid), parent: Number(parent), hasHome }];
  } catch {
    // It has ended, or it is another user's.
    return [];
  }
}

function onLinux(home: string): Running[] {
  const pids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => inProc(pid, home));
}

function onMac(home: string): Running[] {
  const { stdout } = spawnSync('/bin/ps', ['-xEww', '-o', 'pid=,ppid=,command='], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return (stdout ?? '').split('\n').map((line) => {
    const [pid, parent] = line.trim().split(/\s+/, 2);
    return {
      pid: Number(pid),
      parent: Number(parent),
      hasHome: `${line} `.includes(` HOME=${home} `),
    };
  });
}

/** The processes that run in a scratch home, and their descendants. Windows does not tell. */
export function offspringOf(home: string): number[] {
  if (process.platform === 'win32') return [];
  const all = process.platform === 'linux' ? onLinux(home) : onMac(home);
  const found = new Set(all.filter((each) => each.hasHome).map((each) => each.pid));
  // The loop also visits what it adds.
  for (const pid of found) {
    for (const each of all) if (each.parent === pid) found.add(each.pid);
  }
  return [...found];
}
