import type { Folder } from '../files/folder';
import { MANIFEST_FILE } from '../spec/agent-plugins';
import { join } from '../text/paths';
import { isClientsFolder } from './detect';
import { geminiFormat } from './gemini';
import { NATIVE_MANIFESTS } from './native/native-formats';

/** The manifests that the plugin at `root` ships, for any client, known or not. A root plugin.json comes first. */
export function manifestFilesIn(folder: Folder, root = ''): string[] {
  const known = NATIVE_MANIFESTS.map(({ file }) => file);
  const homes = [...folder.entries(root).keys()].filter(isClientsFolder).sort();
  const names = new Set([
    MANIFEST_FILE,
    ...known,
    ...homes.map((home) => join(home, MANIFEST_FILE)),
  ]);
  return [...names]
    .map((name) => join(root, name))
    .filter((file) => folder.locate(file).kind !== 'missing' && !folder.isFileIgnored(file));
}

/** A plugin's name as a manifest must have it. Gemini CLI takes no period in one. */
export const nameIn = (file: string, name: string): string =>
  geminiFormat.manifests.includes(file) ? name.replaceAll('.', '-') : name;
