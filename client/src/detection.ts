// Tells plugins from other folders without the language server, which starts only when there is one.
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { detect, type Detection } from '../../server/src/core/formats/detect';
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
  const text = manifestText(path.join(folder, 'plugin.json'));
  const named =
    vscode.workspace.workspaceFolders?.some(({ uri }) => uri.fsPath === folder) ?? false;
  return text === undefined
    ? undefined
    : detect({ folder, named, text, has: (file) => fs.existsSync(path.join(folder, file)) });
}

function isInPlugin(folder: string, through: (relative: string) => boolean, file: string): boolean {
  const parent = path.dirname(folder);
  return (
    (through(path.relative(folder, file)) && detectAt(folder) === 'plugin') ||
    (parent !== folder && isInPlugin(parent, through, file))
  );
}

/** What a document is to Pluglens, if anything. */
export function roleOf({ uri }: vscode.TextDocument): 'json' | 'skill' | undefined {
  const [folder, name] = [path.dirname(uri.fsPath), path.basename(uri.fsPath)];
  if (uri.scheme !== 'file') return undefined;
  if (name.toLowerCase() === 'skill.md')
    return isInPlugin(folder, (relative) => /^skills[\\/]/.test(relative), uri.fsPath)
      ? 'skill'
      : undefined;
  if (name !== 'plugin.json' && name !== 'mcp.json') return undefined;
  const detection = detectAt(folder);
  return detection === 'plugin' || (detection === 'tentative' && name === 'plugin.json')
    ? 'json'
    : undefined;
}

export interface Survey {
  hasPlugins: boolean;
  /** Folders that Migrate can convert. */
  natives: string[];
}

export async function survey(): Promise<Survey> {
  const manifests = await vscode.workspace.findFiles(
    '**/{plugin.json,gemini-extension.json}',
    '**/{node_modules,.git}/**',
  );
  const tops = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const folders = new Set(
    manifests.map(({ fsPath, path: slashed }) => {
      const native = NATIVE_MANIFESTS.find(({ file }) => slashed.endsWith(`/${file}`));
      return native ? fsPath.slice(0, -native.file.length - 1) : path.dirname(fsPath);
    }),
  );
  const detections = [...folders].map((folder) => ({
    folder,
    detection: detectAt(folder) ?? 'native',
  }));
  const loneSkills = tops.filter(
    (top) => !folders.has(top) && fs.existsSync(path.join(top, 'SKILL.md')),
  );
  return {
    hasPlugins: detections.some(({ detection }) => detection === 'plugin'),
    natives: [
      ...detections.filter(({ detection }) => detection === 'native').map(({ folder }) => folder),
      ...loneSkills,
    ].sort(),
  };
}
