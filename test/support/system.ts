// What a test may need of the system. Where that is missing, the test is left out with the reason.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { TestRunner } from 'vitest';

export const isWindows = process.platform === 'win32';
export const isWine = isWindows && process.env.WINELOADER !== undefined;
const isLinux = process.platform === 'linux';
const isDesktop = isWindows || process.env.PLUGLENS_EDITOR === 'desktop';

/** Windows asks for a right that few users have. Wine reports success and makes nothing. */
function makesLinks() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pluglens-link-'));
  try {
    fs.symlinkSync('target', path.join(folder, 'link'));
    return fs.lstatSync(path.join(folder, 'link')).isSymbolicLink();
  } catch {
    return false;
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** Each need: whether this system lacks it, and why. Linux with code-server lacks none. */
const NEEDS = {
  git: [isWine, 'Wine has no git.exe'],
  links: [isWindows && !makesLinks(), 'No symbolic link can be made here'],
  'process trees': [isWine, "Wine's taskkill cannot end a process tree"],
  openssl: [isWine, 'Wine has no openssl.exe'],
  modes: [isWindows, 'Windows has no POSIX modes'],
  signals: [isWindows, 'Windows has no POSIX signals'],
  'POSIX tools': [isWindows, 'Windows has no sh, #! lines or other POSIX tools'],
  'POSIX names': [isWindows, 'Windows forbids these file names'],
  'letter case': [!isLinux, 'The disk ignores letter case'],
  Linux: [!isLinux, 'Only Linux has unshare and /proc'],
  'browser tabs': [
    isDesktop,
    'Desktop VS Code has no browser tabs to open, reload or sign in with',
  ],
} as const;

type Need = keyof typeof NEEDS;

export const has = (need: Need) => !NEEDS[need][0];

/** Call it in a test, in `beforeEach`, or in a helper that they call. */
export function needs(...wanted: Need[]) {
  const missing = wanted.find((need) => !has(need));
  if (!missing) return;
  const [, reason] = NEEDS[missing];
  const test = TestRunner.getCurrentTest();
  if (!test) throw new Error(`${reason}, and there is no test to leave out.`);
  test.context.skip(reason);
}

/** What it takes to write these files. */
export function needsOf(files): Need[] {
  const names = Object.keys(files).filter((name) => files[name] !== null);
  const wanted: Need[] = [];
  if (names.some((name) => typeof files[name].link === 'string')) wanted.push('links');
  if (names.some((name) => /[<>:"|?*\\\p{Cc}]/u.test(name))) wanted.push('POSIX names');
  if (new Set(names.map((name) => name.toLowerCase())).size < names.length)
    wanted.push('letter case');
  return wanted;
}
