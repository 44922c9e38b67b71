import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { MachinePaths } from '../core/operations/snapshot/build';

function spellings(folder: string, placeholder: string): MachinePaths {
  const real = fs.existsSync(folder) ? fs.realpathSync.native(folder) : folder;
  return [folder, real].flatMap((path): MachinePaths => [
    [path, placeholder],
    [path.replaceAll('\\', '/'), placeholder],
    [pathToFileURL(path).href, `file://${placeholder}`],
  ]);
}

export const machinePaths = (root: string, dataDir: string | undefined): MachinePaths => [
  ...spellings(root, '${PLUGIN_ROOT}'),
  ...(dataDir ? spellings(dataDir, '${PLUGIN_DATA}') : []),
];
