import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './editor/setup.mjs';
import { scratchFolder } from './write-files.mjs';

/** Makes one of the project's TypeScript modules runnable, and returns its path. */
export async function bundleSource(file) {
  const outfile = path.join(scratchFolder(), 'bundle.cjs');
  await build({
    entryPoints: [path.join(ROOT, file)],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    logLevel: 'error',
  });
  return outfile;
}

export const importSource = async (file) =>
  createRequire(import.meta.url)(await bundleSource(file));
