// The modules that a Python file cannot do without.
const LONG_STRING = /"""[^]*?"""|'{3}[^]*?'{3}/g;
const COMMENT = /#.*/g;
const IMPORT = /^import +([\w., ]+)/gm;
const FROM_IMPORT = /^from +([\w.]+) +import\b *(?:\(([^)]*)\)|([\w, ]*))/gm;

const namesIn = (list: string): string[] =>
  list.split(',').flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? []);

/** `a.b.c` needs `a` and `a.b` too. */
const withParents = (name: string): string[] =>
  [...name.matchAll(/\w+/g)].map((part) => name.slice(0, part.index + part[0].length));

/** Of unindented imports only. In `from a import b`, `a.b` may be a module, and so it is listed. */
export function pythonModules(text: string): string[] {
  const code = text.replace(LONG_STRING, '').replace(COMMENT, '');
  const plain = [...code.matchAll(IMPORT)].flatMap(([, list = '']) => namesIn(list));
  const from = [...code.matchAll(FROM_IMPORT)].flatMap(([, base = '', bracketed, bare = '']) => {
    const prefix = base.endsWith('.') ? base : `${base}.`;
    return [base, ...namesIn(bracketed ?? bare).map((name) => prefix + name)];
  });
  return [...new Set([...plain, ...from].flatMap(withParents))];
}
