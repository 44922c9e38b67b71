// Finds Wine and a prefix that holds Windows' own Node, and installs what is missing.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { aptInstall, CACHE, onPath } from '../editor/setup.mjs';

const PREFIX = process.env.PLUGLENS_WINE_PREFIX ?? path.join(CACHE, 'wine');
export const DRIVE_C = path.join(PREFIX, 'drive_c');

const ENV = {
  WINEPREFIX: PREFIX,
  WINEDEBUG: '-all',
  // Or Wine would offer to download .NET and a browser engine.
  WINEDLLOVERRIDES: 'mscoree=;mshtml=',
  WINEPATH: 'C:\\node',
};

function installWine() {
  aptInstall('wine', 'wine64');
  if (!onPath('wine')) throw new Error('Install the packages "wine" and "wine64" first.');
}

function makePrefix() {
  if (!onPath('micromamba')) throw new Error("Install micromamba first: it fetches Windows' Node.");
  console.log(`Installing Windows' Node into ${PREFIX}`);
  fs.mkdirSync(PREFIX, { recursive: true });
  const options = { env: { ...process.env, ...ENV }, stdio: 'ignore' };
  execFileSync('wine', ['wineboot', '-i'], options);
  execFileSync('wine', ['winecfg', '-v', 'win10'], options);
  const target = ['-p', path.join(DRIVE_C, 'node'), '--platform', 'win-64'];
  const source = ['--override-channels', '-c', 'conda-forge', 'nodejs=22'];
  execFileSync('micromamba', ['create', '-y', '-q', ...target, ...source], { stdio: 'inherit' });
}

/** The environment in which `wine node` is Windows' Node. */
export function wineEnvironment() {
  if (!onPath('wine')) installWine();
  if (!fs.existsSync(path.join(DRIVE_C, 'node', 'node.exe'))) makePrefix();
  return { ...process.env, ...ENV };
}
