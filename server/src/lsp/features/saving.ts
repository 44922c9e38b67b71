import path from 'node:path';
import { SNAPSHOT_FILE } from '../../protocol';
import { refuseLinks, saveFile, saveSnapshot } from '../../workspace/save';
import type { Context } from '../context';
import { answer } from '../requests';

/** The editor's own way to write a file empties it first, so a full disk would lose its text. */
export function registerSaving(context: Context): void {
  answer(context, 'pluglens/saveSnapshot', ({ root, text }) => {
    const file = path.join(root, SNAPSHOT_FILE);
    refuseLinks(root, file);
    saveSnapshot(file, text);
    return file;
  });
  answer(context, 'pluglens/saveFixture', ({ root, file, text }) => {
    refuseLinks(root, file);
    saveFile(file, text);
  });
}
