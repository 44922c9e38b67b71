// What a plugin does for itself on a user's machine. Any sign of it counts, so that no alarm is false.
import { posix } from 'node:path';
import { componentsOf, type PluginContext } from '../../../engine/component';
import type { Folder } from '../../../files/folder';
import { field, objectIn } from '../../../syntax/json';
import { parentOf } from '../../../text/paths';
import { type Source, textOf } from '../../../text/source';
import type { LaunchSubject } from '../subjects';

type Passage = Pick<Source, 'file' | 'text'>;

const MOST_FILES = 60;
const FILE_NAME = /\.(json|[cm]?[jt]s|sh|py|cmd|ps1)$/;
const FIRST_EVENT = /"(SessionStart|Setup)"/i;
const INSTALLS = /\b(npm|pnpm|yarn|bun|pip3?|uv)(\.cmd)?\W{1,12}(pip\W+)?(install|ci|i|add|sync)\b/;
/** The program is in a variable, as in `spawn(npm, ['install'])`. */
const INSTALL_ARGUMENT = /\[\s*["'](install|ci)["']/;
const STARTS_PROGRAMS = /child_process|subprocess|\bBun\.|\bDeno\./;
const SEARCHES_ELSEWHERE = /NODE_PATH|PYTHONPATH|module\.paths|globalPaths|sys\.path|addsitedir/;

/** The plugin's own files that a text names, from its folder or from the root. */
function filesNamedIn(folder: Folder, { file, text }: Passage): string[] {
  const words = new Set(text.match(/[\w./-]+/g));
  return [...words]
    .filter((word) => FILE_NAME.test(word))
    .map((word) => word.replace(/^\w*(ROOT|DIR)\//, ''))
    .flatMap((word) => [posix.join('.', word), posix.join('.', parentOf(file), word)])
    .filter((path) => folder.locate(path).kind === 'file');
}

function hookDeclarations({ folder, site }: PluginContext): Passage[] {
  const units = componentsOf(site).flatMap(({ unit }) => (unit?.scope === 'hooks' ? unit : []));
  const files = units.flatMap(({ path }) => folder.peek(path) ?? []);
  const manifests = [...site.formats, ...site.others].flatMap((format) => format.manifests);
  const inline = manifests.flatMap((file) => {
    const top = objectIn(folder.peek(file));
    const node = field(top, 'hooks') ?? field(top, 'extensions');
    return node ? [{ file, text: textOf(node) }] : [];
  });
  const named = inline.flatMap((passage) => filesNamedIn(folder, passage));
  return [...files, ...inline, ...named.flatMap((file) => folder.peek(file) ?? [])];
}

/** The hooks that are declared together with one for the start of a session. */
const startingHooks = (context: PluginContext): Passage[] =>
  hookDeclarations(context).filter(({ text }) => FIRST_EVENT.test(text));

function withNamedScripts(folder: Folder, first: Passage[]): Passage[] {
  const passages = [...first];
  const seen = new Set(first.map(({ file }) => file));
  // The list grows while it is read.
  for (const passage of passages) {
    for (const file of filesNamedIn(folder, passage)) {
      if (file.endsWith('.json') || seen.has(file) || seen.size >= MOST_FILES) continue;
      seen.add(file);
      const source = folder.peek(file);
      if (source) passages.push(source);
    }
  }
  return passages;
}

/** Those hooks, and the scripts that they name. */
export const runAtStart = (context: PluginContext): Passage[] =>
  withNamedScripts(context.folder, startingHooks(context));

function installs({ file, text }: Passage): boolean {
  // In such a script the words may be only a message or a comment.
  if (/\.([cm]?[jt]s|py)$/.test(file) && !STARTS_PROGRAMS.test(text)) return false;
  return INSTALLS.test(text) || INSTALL_ARGUMENT.test(text);
}

/** Whether these scripts, their command or a hook may install packages, or lead to ones that lie elsewhere. */
export function providesPackages(subject: LaunchSubject, scripts: Source[]): boolean {
  const { commands, settings = [] } = subject;
  const written = [...commands, ...settings].map((node) => textOf(node.owner ?? node));
  const own = [{ file: '', text: written.join(' ') }, ...scripts];
  if (own.some((passage) => installs(passage) || SEARCHES_ELSEWHERE.test(passage.text)))
    return true;
  return runAtStart(subject).some(installs);
}
