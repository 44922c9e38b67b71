// Every file that a script may use. `follow` keeps to those that it cannot do without.
import { posix } from 'node:path';
import type { Folder } from '../../../files/folder';
import { climbsOut, nameOf, parentOf, upFrom } from '../../../text/paths';
import type { Source } from '../../../text/source';
import { candidatesFor, MAYBE_IMPORT, modulePath } from './follow';
import { pythonModules } from './python-modules';

const SCRIPT = /\.([cm]?[jt]sx?|py|(ba|z)?sh|rb|pl|php|ps1|cmd|bat)$/i;
/** A file's name with its ending, at the end of a string or a word, as in "$DIR/lib.sh". */
const FILE_NAME = /(?<=["'`]|\s|[\w})"]\/)[\w./-]{1,200}\.[a-z]\w{0,9}(?=["'`\s;)]|$)/gi;

export function isScript(folder: Folder, file: string): boolean {
  if (nameOf(file).includes('.')) return SCRIPT.test(file);
  return folder.head(file).text.startsWith('#!');
}

function javaScriptImports({ file, text }: Source): string[][] {
  const specifiers = [...text.matchAll(MAYBE_IMPORT)].map(([, specifier = '']) => specifier);
  const relative = specifiers.filter((specifier) => specifier.startsWith('.'));
  return relative.map((specifier) => candidatesFor(posix.join(parentOf(file), specifier)));
}

/** The script that was started lies in the importer's folder, or in one above it. */
function pythonImports({ file, text }: Source): string[][] {
  return pythonModules(text.replace(/^[ \t]+/gm, '')).map((name) => {
    const paths = upFrom(file).map((script) => modulePath(name, file, script));
    return paths.flatMap((path) => [`${path}/__init__.py`, `${path}.py`]);
  });
}

function namesBeside({ file, text }: Source): string[][] {
  const names = new Set(text.match(FILE_NAME));
  return [...names].map((name) => [posix.join(parentOf(file), name)]);
}

export function filesNamedBy(folder: Folder, source: Source): string[] {
  const isPython = source.file.endsWith('.py') || !nameOf(source.file).includes('.');
  const choices = [
    ...javaScriptImports(source),
    ...(isPython ? pythonImports(source) : []),
    ...namesBeside(source),
  ];
  const isFile = (path: string): boolean => !climbsOut(path) && folder.locate(path).kind === 'file';
  return choices.flatMap((candidates) => candidates.find(isFile) ?? []);
}
