// The extensions of a throwaway editor.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './setup.mjs';

/** The built-in extensions that act on a plugin's files, or show what ours opens. The others only slow the start. */
const BUILT_IN = [
  'configuration-editing',
  'diff',
  'javascript',
  'json',
  'json-language-features',
  'log',
  'markdown-basics',
  'markdown-language-features',
  'media-preview',
  'prompt-basics',
  'theme-defaults',
  'theme-seti',
  'yaml',
];

/** Returns the editor's flags for a folder that has only those. */
export function fewBuiltIns(install, home) {
  const all = path.join(install.home, 'lib', 'vscode', 'extensions');
  const few = path.join(home, 'built-in');
  fs.mkdirSync(few);
  for (const name of BUILT_IN) fs.symlinkSync(path.join(all, name), path.join(few, name));
  return ['--builtin-extensions-dir', few];
}

/** Fills an extensions folder with `install()`, or with a copy of what that made of the same package before. */
export function installOnce(vsix, folder, install) {
  const digest = createHash('sha256').update(fs.readFileSync(vsix)).digest('hex');
  const all = path.join(ROOT, '.vscode-test', 'installed');
  const kept = path.join(all, digest);
  // The mark comes last, so an editor that starts beside this one never copies half a folder.
  const mark = `${kept}.done`;
  if (fs.existsSync(mark)) {
    fs.cpSync(kept, folder, { recursive: true });
    return;
  }
  install();
  // Only the first editor to get here keeps its copy.
  if (!fs.mkdirSync(kept, { recursive: true })) return;
  for (const name of fs.readdirSync(all))
    if (name !== digest) fs.rmSync(path.join(all, name), { recursive: true, force: true });
  fs.cpSync(folder, kept, { recursive: true });
  fs.writeFileSync(mark, '');
}
