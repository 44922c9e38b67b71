// Finds Wine and a prefix that holds Windows' own Node, and installs what is missing.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { aptInstall, CACHE, onPath, ROOT } from '../editor/setup.mjs';
import { installOnce } from '../isolated.mjs';

const PREFIX = process.env.PLUGLENS_WINE_PREFIX ?? path.join(CACHE, 'wine');
const DRIVE_C = path.join(PREFIX, 'drive_c');
const RANDOM_LIBRARY = path.join(DRIVE_C, 'windows', 'system32', 'bcryptprimitives.dll');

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

/**
 * Programs written in Rust or Go, such as vitest's bundler, take random bytes from a library that
 * Wine 8 lacks. This one has no code: it forwards the call to Wine's own RtlGenRandom.
 */
function addRandomLibrary() {
  const linker = 'x86_64-w64-mingw32-ld';
  if (!onPath(linker)) aptInstall('binutils-mingw-w64-x86-64');
  if (!onPath(linker)) throw new Error('Install the package "binutils-mingw-w64-x86-64" first.');
  const definition = path.join(PREFIX, 'bcryptprimitives.def');
  fs.writeFileSync(definition, 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n');
  execFileSync(linker, ['--shared', '--entry', '0', '-o', RANDOM_LIBRARY, definition]);
}

/** The folder in which vitest finds the Windows builds of its native packages. */
export function nativePackages() {
  wineEnvironment();
  if (!fs.existsSync(RANDOM_LIBRARY)) addRandomLibrary();
  const { packages } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8'));
  const versions = ['esbuild', 'rolldown'].map((name) => [
    name,
    packages[`node_modules/${name}`].version,
  ]);
  return installOnce('windows-packages', Object.fromEntries(versions), ['--os=win32', '--cpu=x64']);
}

/** The environment in which `wine node` is Windows' Node. */
export function wineEnvironment() {
  if (!onPath('wine')) installWine();
  if (!fs.existsSync(path.join(DRIVE_C, 'node', 'node.exe'))) makePrefix();
  return { ...process.env, ...ENV };
}
