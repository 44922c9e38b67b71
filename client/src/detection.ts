// Tells plugins from other folders without the language server, which starts only when there is one.
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { DECIDING_FILE, detect, type Detection } from '../../server/src/core/formats/detect';
import {
  languageOf,
  LONE_SKILL_FILE,
  MANIFEST_NAMES,
} from '../../server/src/core/formats/file-roles';
import { NATIVE_MANIFESTS } from '../../server/src/core/formats/native/native-formats';

const MOST_BYTES = 4 * 1024 * 1024;

function manifestText(file: string): string | undefined {
  const open = vscode.workspace.textDocuments.find(
    ({ uri }) => uri.scheme === 'file' && uri.fsPath === file,
  );
  if (open) return open.getText().slice(0, MOST_BYTES);
  try {
    if (!fs.lstatSync(file, { throwIfNoEntry: false })) return undefined;
    const stats = fs.statSync(file);
    return stats.isFile() && stats.size <= MOST_BYTES
      ? fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '')
      : '';
  } catch {
    // It is there and cannot be read. The language server says why.
    return '';
  }
}

export function detectAt(folder: string): Detection | undefined {
  const text = manifestText(path.join(folder, DECIDING_FILE));
  if (text === undefined) return undefined;
  const named =
    vscode.workspace.workspaceFolders?.some(({ uri }) => uri.fsPath === folder) ?? false;
  return detect({ folder, named, text, has: (file) => fs.existsSync(path.join(folder, file)) });
}

export const pathIn = (folder: string, file: string): string =>
  path.relative(folder, file).replaceAll(path.sep, '/');

function foldersAbove(file: string): string[] {
  const parent = path.dirname(file);
  return parent === file ? [] : [parent, ...foldersAbove(parent)];
}

/** What a document is to Pluglens, if anything. */
export function roleOf({ uri }: vscode.TextDocument): 'json' | 'skill' | undefined {
  if (uri.scheme !== 'file') return undefined;
  for (const folder of foldersAbove(uri.fsPath)) {
    const file = pathIn(folder, uri.fsPath);
    const language = languageOf(file);
    const detection = language && detectAt(folder);
    if (detection === 'plugin') return language;
    if (detection === 'tentative' && file === DECIDING_FILE) return language;
  }
  return undefined;
}

export interface Survey {
  hasPlugins: boolean;
  /** Folders that Migrate can convert. */
  natives: string[];
}

/** The folder that a manifest speaks for. */
function rootOf(manifest: vscode.Uri): string {
  const native = NATIVE_MANIFESTS.find(({ file }) => manifest.path.endsWith(`/${file}`));
  if (!native) return path.dirname(manifest.fsPath);
  return manifest.fsPath.slice(0, -`/${native.file}`.length);
}

export async function survey(): Promise<Survey> {
  const manifests = await vscode.workspace.findFiles(
    `**/{${MANIFEST_NAMES.join(',')}}`,
    '**/{node_modules,.git}/**',
  );
  const roots = new Set(manifests.map(rootOf));
  let hasPlugins = false;
  const natives: string[] = [];
  for (const root of roots) {
    const detection = detectAt(root) ?? 'native';
    if (detection === 'plugin') hasPlugins = true;
    if (detection === 'native') natives.push(root);
  }
  for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
    const isSkill = fs.existsSync(path.join(uri.fsPath, LONE_SKILL_FILE));
    if (isSkill && !roots.has(uri.fsPath)) natives.push(uri.fsPath);
  }
  return { hasPlugins, natives: natives.sort() };
}
