// An ESLint rule against import cycles. Type imports count: they tie two files together all the same.
import fs from 'node:fs';
import path from 'node:path';
import { importsIn } from './imports.mjs';

/** Kept with the time of the last change, since ESLint stays running in an editor. */
const known = new Map();

function filesImportedBy(file) {
  const changed = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (changed === undefined) return [];
  if (known.get(file)?.changed !== changed) {
    const imports = importsIn(fs.readFileSync(file, 'utf8'), file);
    known.set(file, { changed, targets: imports.map(({ target }) => target) });
  }
  return known.get(file).targets;
}

/** The shortest chain of imports from one file to another, if there is one. */
function chainBetween(from, to) {
  const chains = new Map([[from, [from]]]);
  // A Map's iterator also visits the entries that are added on the way.
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    for (const next of filesImportedBy(file)) {
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return undefined;
}

export const noCycle = {
  meta: { type: 'problem', schema: [], messages: { cycle: 'Import cycle: {{files}}.' } },
  create: (context) => ({
    Program() {
      const { filename, sourceCode } = context;
      for (const { target, offset } of importsIn(sourceCode.text, filename)) {
        const chain = chainBetween(target, filename);
        if (!chain) continue;
        const names = [filename, ...chain].map((file) => path.relative(context.cwd, file));
        context.report({
          loc: sourceCode.getLocFromIndex(offset),
          messageId: 'cycle',
          data: { files: names.join(' → ') },
        });
      }
    },
  }),
};
