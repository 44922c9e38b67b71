// Bundles the extension, the command, the language server and the loader into dist/.
import fs from 'node:fs';
import { createRequire } from 'node:module';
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
  ajv: ['ajv', 'ajv/dist/2019.js', 'ajv/dist/2020.js'],
  http: ['undici'],
  lsp: ['vscode-languageserver/node'],
  json: ['vscode-json-languageservice'],
  diff: ['diff'],
  globs: ['picomatch'],
  ignore: ['ignore'],
  tokens: ['js-tokens'],
  spawn: ['cross-spawn'],
};

/** Node's own modules that take long to load, and that most runs never call. They too load on first use. */
const LAZY_BUILT_INS = /^node:(child_process|crypto|http|readline|tls|vm)$/;

const COMMON = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  supported: { 'dynamic-import': false },
  minify: true,
  metafile: true,
  logLevel: 'warning',
};

const require = createRequire(import.meta.url);

const fileOf = (library) => Object.keys(LAZY).find((file) => LAZY[file].includes(library));

/** The file exports each of its libraries whole, under the library's own name. */
function buildLibraries(file) {
  const lines = LAZY[file].map((library) => `export * as '${library}' from '${library}';`);
  return build({
    ...COMMON,
    stdin: { contents: lines.join('\n'), resolveDir: '.' },
    outfile: `dist/lib/${file}.js`,
  });
}

/** A module with these exports, each of which runs the code in `loading` when first read. */
function standIn(names, loading) {
  const getters = names.map((name) => `get '${name}'() { return load()['${name}']; }`);
  return `
    let loaded;
    const load = () => (loaded ??= ${loading});
    module.exports = { __esModule: true, ${getters.join(', ')} };
  `;
}

function standInForLibrary(library) {
  const file = `./lib/${fileOf(library)}.js`;
  const built = require(path.resolve('dist', file));
  return standIn(Object.keys(built[library]), `require('${file}')['${library}']`);
}

function standInForBuiltIn(name) {
  const names = ['default', ...Object.keys(require(name))];
  return standIn(names, `{ __proto__: require('${name}'), default: require('${name}') }`);
}

const lazyLibraries = {
  name: 'lazy-libraries',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./, namespace: 'lazy' }, ({ path: file }) => ({
      path: file,
      external: true,
    }));
    onResolve({ filter: LAZY_BUILT_INS }, ({ path: name, kind }) =>
      kind === 'import-statement' ? { path: name, namespace: 'lazy' } : undefined,
    );
    onResolve({ filter: /^[@a-z]/ }, ({ path: library }) =>
      fileOf(library) ? { path: library, namespace: 'lazy' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'lazy' }, ({ path: name }) => ({
      contents: fileOf(name) ? standInForLibrary(name) : standInForBuiltIn(name),
    }));
  },
};

function buildProgram(name, entry, options = {}) {
  return build({
    ...COMMON,
    entryPoints: [entry],
    outfile: `dist/${name}.js`,
    sourcemap: true,
    plugins: [lazyLibraries],
    ...options,
  });
}

fs.rmSync('dist', { recursive: true, force: true });
const libraries = await Promise.all(Object.keys(LAZY).map(buildLibraries));
const programs = await Promise.all([
  buildProgram('pluglens', 'server/src/cli/main.ts', {
    bundle: false,
    banner: { js: '#!/usr/bin/env node' },
  }),
  buildProgram('main-check', 'server/src/cli/main-check.ts'),
  buildProgram('main-lsp', 'server/src/cli/main-lsp.ts'),
  buildProgram('main-other', 'server/src/cli/main-other.ts'),
  buildProgram('loader', 'server/src/lsp/loader/main.ts'),
  buildProgram('extension', 'client/src/extension.ts', { external: ['vscode'] }),
]);
const inputs = [...libraries, ...programs].flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeNotices(inputs, 'dist/THIRD-PARTY-NOTICES.txt');
