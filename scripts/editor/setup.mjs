// Finds the editor and browser that tests and `npm start` use, and installs what is missing.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/[\\/]$/, '');
export const CACHE = path.join(os.homedir(), '.cache', 'pluglens');
export const VSIX = path.join(
  ROOT,
  `pluglens-${JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8')).version}.vsix`,
);
export const isRoot = process.getuid?.() === 0;

export function onPath(...names) {
  const suffixes = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const files = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    names.flatMap((name) => suffixes.map((suffix) => path.join(folder, name + suffix))),
  );
  return files.find((file) => fs.existsSync(file));
}

/** The folder that holds a conda-forge package, installed on first use. Nothing where that cannot be done. */
export function condaPackage(spec, program) {
  const prefix = path.join(CACHE, spec.replace('=', '-'));
  if (fs.existsSync(path.join(prefix, 'bin', program))) return prefix;
  if (process.platform === 'win32' || !onPath('micromamba')) return undefined;
  console.log(`Installing ${spec} into ${prefix}`);
  execFileSync(
    'micromamba',
    ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', spec],
    { stdio: 'inherit' },
  );
  return prefix;
}

/** Installs Debian packages where that needs no password, and otherwise does nothing. */
export function aptInstall(...packages) {
  if (!isRoot || !onPath('apt-get')) return;
  console.log(`Installing ${packages.join(', ')}`);
  const options = {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  execFileSync('apt-get', ['update', '-qq'], options);
  const install = ['install', '-y', '-qq', '--no-install-recommends'];
  execFileSync('apt-get', [...install, ...packages], options);
}

/** code-server is VS Code's own workbench and extension host, and needs no display. */
export function codeServer() {
  if (process.env.PLUGLENS_EDITOR === 'desktop') return undefined;
  const prefix =
    process.env.PLUGLENS_CODE_SERVER ?? condaPackage('code-server=4.114', 'code-server');
  // The bin/code-server wrapper would pick the wrong Node.
  return (
    prefix && {
      node: path.join(prefix, 'bin', 'node'),
      home: path.join(prefix, 'share', 'code-server'),
    }
  );
}

export function chromium() {
  // The headless shell has no browser window to draw, so it is lighter.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  const find = () =>
    process.env.PLUGLENS_CHROMIUM ?? names.map((name) => onPath(name)).find(Boolean);
  if (!find()) aptInstall(names[0], 'fonts-dejavu-core');
  if (!find())
    throw new Error(
      'The editor tests need Chromium. Install the package "chromium-headless-shell" or "chromium", or name a browser in PLUGLENS_CHROMIUM.',
    );
  return find();
}

export async function desktopEditor() {
  const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
  return downloadAndUnzipVSCode();
}
