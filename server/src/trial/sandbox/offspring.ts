// Clients start servers in process groups of their own, and may exit before them.
// Such a process is still known by the scratch home in its environment, or by its parent.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { attempt } from '../../workspace/read-text';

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
    // Another user's process does not show its environment, nor does one that is still ending.
    const variables = attempt(() => fs.readFileSync(`/proc/${pid}/environ`, 'utf8'));
    const hasHome = typeof variables === 'string' && variables.split('\0').includes(`HOME=${home}`);
    return [{ pid: Number(pid), parent: Number(parent), hasHome }];
  } catch {
    // It has ended.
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

/** The processes that run in a scratch home or are `known`, and their descendants. Windows does not tell. */
export function offspringOf(home: string, known: number[] = []): number[] {
  if (process.platform === 'win32') return [];
  const all = process.platform === 'linux' ? onLinux(home) : onMac(home);
  const own = all.filter((each) => each.hasHome || known.includes(each.pid));
  const found = new Set(own.map((each) => each.pid));
  // The loop also visits what it adds.
  for (const pid of found) {
    for (const each of all) if (each.parent === pid) found.add(each.pid);
  }
  return [...found];
}
