import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './editor/setup.mjs';

/** Loads one of the project's TypeScript modules into a script. */
export async function importSource(file) {
  const outfile = path.join(ROOT, 'node_modules', '.cache', 'pluglens', `${path.basename(file, '.ts')}-${process.pid}.cjs`);
  await build({ entryPoints: [path.join(ROOT, file)], outfile, bundle: true, platform: 'node', mainFields: ['module', 'main'], logLevel: 'error' });
  return createRequire(import.meta.url)(outfile);
}
