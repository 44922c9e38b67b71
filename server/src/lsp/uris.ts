import path from 'node:path';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { TextDocuments } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { isAtOrBelow } from '../workspace/paths';
import { speltAsOnDisk } from '../workspace/spelling';

/** The path of each open document, by its address, which may be in another letter case. */
export const openPaths = new Map<string, string>();

/**
 * A path as the search spells it: as the editor does down to a workspace folder, and from there as
 * the disk does. The drive letter is small, as in all of the editor's paths.
 */
export function knownPath(file: string, folders: readonly string[]): string {
  const onDisk = speltAsOnDisk(file);
  for (const folder of folders) {
    const top = speltAsOnDisk(folder);
    if (isAtOrBelow(onDisk, top)) return path.join(folder, path.relative(top, onDisk));
  }
  return URI.file(onDisk).fsPath;
}

/** Nothing for what is no file's address, or no legal address at all. */
export function pathOf(uri: string): string | undefined {
  const open = openPaths.get(uri);
  if (open !== undefined) return open;
  try {
    const parsed = URI.parse(uri);
    return parsed.scheme === 'file' ? parsed.fsPath : undefined;
  } catch {
    return undefined;
  }
}

/** An open document keeps the spelling that its editor gave it. */
export const uriOf = (documents: TextDocuments<TextDocument>, file: string): string =>
  documents.keys().find((uri) => pathOf(uri) === file) ?? URI.file(file).toString();
