// Bundles the extension, the command (which holds the language server) and the loader into dist/.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { writeNotices } from './notices.mjs';

/**
 * Libraries that each get a file of their own, read on first use. The source imports them as usual,
 * and a command that never calls one never pays for it. One file may hold several entry points.
 */
const LAZY = {
  yaml: ['yaml'],
  markdown: ['@lezer/markdown'],
  mcp: ['@modelcontextprotocol/client'],
  ajv: ['ajv', 'ajv/dist/2019.js', 'ajv/dist/2020.js', 'ajv-formats/dist/formats.js'],
  http: ['undici'],
  lsp: ['vscode-languageserver/node'],
  json: ['vscode-json-languageservice'],
  diff: ['diff'],
  globs: ['picomatch'],
  ignore: ['ignore'],
  spawn: ['cross-spawn'],
  write: ['write-file-atomic'],
};

const common = { bundle: true, platform: 'node', target: 'node20', format: 'cjs', mainFields: ['module', 'main'], supported: { 'dynamic-import': false }, minify: true, metafile: true, logLevel: 'warning' };
const sources = fs.readdirSync('server/src', { recursive: true }).filter((file) => file.endsWith('.ts')).map((file) => fs.readFileSync(path.join('server/src', file), 'utf8')).join('\n');

/** The values that the source imports from a library, so that the rest is left out of its file. */
function importedFrom(library) {
  const clauses = [...sources.matchAll(/^import (?!type )([^;]+) from '([^']+)';/gm)].filter((match) => match[2] === library).map((match) => match[1]);
  const names = clauses.flatMap((clause) => [...(/^\w/.test(clause) ? ['default'] : []), ...(/\{(.*)\}/s.exec(clause)?.[1].split(',') ?? [])]);
  return [...new Set(names.map((name) => name.trim()).filter((name) => name && !name.startsWith('type ')).map((name) => name.split(' ')[0]))];
}

const fileOf = (library) => Object.keys(LAZY).find((file) => LAZY[file].includes(library));

const lazyLibraries = {
  name: 'lazy-libraries',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\/lib\// }, ({ path: file, namespace }) => (namespace === 'lazy' ? { path: file, external: true } : undefined));
    onResolve({ filter: /^[@a-z]/ }, ({ path: library }) => (fileOf(library) ? { path: library, namespace: 'lazy' } : undefined));
    onLoad({ filter: /./, namespace: 'lazy' }, ({ path: library }) => {
      const getters = importedFrom(library).map((name) => `get ${name}() { return (loaded ??= require('./lib/${fileOf(library)}.js')).${name}; }`);
      return { contents: `let loaded; module.exports = { __esModule: true, ${getters.join(', ')} };` };
    });
  },
};

fs.rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  build({ ...common, entryPoints: { pluglens: 'server/src/cli/launcher.ts' }, outdir: 'dist', banner: { js: '#!/usr/bin/env node' } }),
  build({ ...common, entryPoints: { main: 'server/src/cli/main.ts' }, outdir: 'dist', plugins: [lazyLibraries] }),
  build({ ...common, entryPoints: { loader: 'server/src/mcp/loader.ts' }, outdir: 'dist', plugins: [lazyLibraries] }),
  build({ ...common, entryPoints: { extension: 'client/src/extension.ts' }, outdir: 'dist', external: ['vscode'] }),
  ...Object.entries(LAZY).map(([file, libraries]) => {
    const contents = libraries.map((library) => `export { ${importedFrom(library).join(', ')} } from '${library}';`).join('\n');
    return build({ ...common, stdin: { contents, resolveDir: '.' }, outfile: `dist/lib/${file}.js` });
  }),
]);
writeNotices(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)), 'dist/THIRD-PARTY-NOTICES.txt');

// A check of the examples compiles the code that the launcher then finds ready.
spawnSync(process.execPath, ['dist/pluglens.js', 'check', 'examples'], { env: { PLUGLENS_WRITE_CODE_CACHE: '1' } });
