// Paths in any text file: a command's prose, a hook's script, a catalog, package.json. They follow a move too.
import { posix } from 'node:path';
import { applyEdits, type Change, type Edit, editing, merged, replace } from '../../edits/change';
import { linkFinder } from '../../components/common/markdown-links';
import { referenceEdits } from '../../engine/move';
import type { Folder } from '../../files/folder';
import { agentPlugins } from '../../formats/agent-plugins/agent-plugins';
import { MANIFEST_FILE } from '../../spec/agent-plugins';
import { SKILL_FILE } from '../../spec/agent-skills';
import { translate } from '../../spec/placeholders';
import { join, parentOf, upFrom } from '../../text/paths';
import { Source } from '../../text/source';
import { listed } from '../../text/words';
import { wouldExpose } from './ignored';
import { Moved } from './moved';

export const SKILL_RESOURCES = ['scripts', 'references', 'assets'];

/** A run of path characters, perhaps after `${X}`, `$X`, `{X}` or `$(…)` and a closing quote. */
const MENTION = /(?:(\$?\{[\w:]{1,60}\}|\$\w{1,60}|\))\\?"?(?=\/))?([\p{L}\p{M}\p{N}_.@+~/-]+)/gu;
const SKILL_VARIABLE = /SKILL_(DIR|ROOT)|baseDir/i;
/** The words after a path's first space, which may still belong to it. */
const MORE_WORDS = /(?: [\p{L}\p{M}\p{N}_.@+~/-]+){1,4}/uy;
const MOST_PATH_LENGTH = 1024;

/** Where a file's paths may count from. */
interface Origin {
  folder: Folder;
  file: string;
  /** The folder of the skill that the file belongs to. */
  skill?: string;
}

/** A folder that a path counts from, before and after the moves. */
interface Base {
  before: string;
  after: string;
}

const ROOT: Base = { before: '', after: '' };

function skillAround(folder: Folder, file: string): string | undefined {
  if (file === SKILL_FILE) return '';
  return upFrom(parentOf(file)).find((each) => folder.entries(each).has(SKILL_FILE));
}

const folderOf = (file: string, moved: Moved): Base => ({
  before: parentOf(file),
  after: parentOf(moved.placeOf(file)),
});

/** What a path may count from, the likeliest first. None when it is not in the plugin. */
function basesOf(origin: Origin, moved: Moved, variable: string | undefined, path: string): Base[] {
  const own = folderOf(origin.file, moved);
  const skill = origin.skill === undefined ? [] : [folderOf(join(origin.skill, SKILL_FILE), moved)];
  if (variable === undefined) return [own, ...skill, ROOT];
  if (translate(variable) === '${PLUGIN_ROOT}') return [ROOT];
  if (SKILL_VARIABLE.test(variable)) return skill;
  // As in "$(dirname "$0")/../lib". Any other variable names a place outside the plugin.
  const isBesideScript = path.startsWith('../') && !variable.includes('PROJECT');
  return isBesideScript ? [own] : [];
}

const targetOf = (base: Base, path: string): string =>
  posix.join(base.before, path).replace(/\/$/, '');

function exists(folder: Folder, base: Base, path: string): boolean {
  return 'real' in folder.locate(targetOf(base, path));
}

/** A path as written at `start`, with any later words that make it longer, longest first. */
function readingsAt(text: string, start: number, path: string): string[] {
  MORE_WORDS.lastIndex = start + path.length;
  const words = (path + (MORE_WORDS.exec(text)?.[0] ?? '')).split(' ');
  const readings = words.map((_, index) => words.slice(0, words.length - index).join(' '));
  // A full stop after a name ends the sentence.
  return readings.map((reading) => reading.replace(/(?<=[^./])\.$/, ''));
}

function pathAfter(moved: Moved, base: Base, path: string): string | undefined {
  const target = targetOf(base, path);
  const place = moved.placeOf(target);
  if (posix.join(base.after, path).replace(/\/$/, '') === place) return undefined;
  const relative = posix.relative(`/root/${base.after}`, `/root/${place}`) || '.';
  const prefix = path.startsWith('./') && !relative.startsWith('.') ? './' : '';
  return prefix + relative + (path.endsWith('/') ? '/' : '');
}

/** In a skill's text, `src/index.ts` more often means the user's project than the plugin's own file. */
function mayMeanProject(moved: Moved, base: Base, path: string): boolean {
  if (path.startsWith('../') || moved.moveOf(targetOf(base, path))) return false;
  const [first = ''] = posix.normalize(path).split('/');
  return !SKILL_RESOURCES.includes(first);
}

interface Followed {
  edits: Edit[];
  /** Paths that may mean a file from which this one moves away. */
  doubtful: string[];
}

function followIn(folder: Folder, { file, text }: Source, moved: Moved): Followed {
  const origin = { folder, file, skill: skillAround(folder, file) };
  const followed: Followed = { edits: [], doubtful: [] };
  let reached = 0;
  for (const { index, 0: whole, 1: variable, 2: run = '' } of text.matchAll(MENTION)) {
    if (index < reached || !run.includes('/') || run.length > MOST_PATH_LENGTH) continue;
    const written = variable === undefined ? run : run.slice(1);
    if (written.startsWith('/') || /^[./]*$/.test(written)) continue;
    const start = index + whole.length - written.length;
    const bases = basesOf(origin, moved, variable, written);
    const candidates = readingsAt(text, start, written).flatMap((path) =>
      bases.map((base) => ({ base, path })),
    );
    const found = candidates.find(({ base, path }) => exists(folder, base, path));
    if (!found) continue;

    reached = start + found.path.length;
    const newPath = pathAfter(moved, found.base, found.path);
    if (newPath === undefined) continue;
    if (variable === undefined && mayMeanProject(moved, found.base, found.path)) {
      followed.doubtful.push(found.path);
    } else {
      followed.edits.push({ start, end: reached, text: newPath });
    }
  }
  return followed;
}

/** The text with blanks over what other edits already change. */
function without(source: Source, edits: Edit[]): Source {
  const blanks = edits.map((edit) => ({ ...edit, text: '\n'.repeat(edit.end - edit.start) }));
  return new Source(source.file, applyEdits(source.text, blanks), source.bom);
}

/** The edits that keep every path working, and a line on each file whose paths need a look. */
export function followMoves(folder: Folder, moved: Moved): { edits: Change[]; doubts: string[] } {
  const known = referenceEdits({ folder, components: agentPlugins.components }, moved.moves);
  const knownIn = new Map(
    known.flatMap((change) => (change.kind === 'edit' ? [[change.source.file, change.edits]] : [])),
  );
  const changes = [...known];
  const doubts: string[] = [];
  for (const [file, kind] of folder.walk('')) {
    // Git could not undo an edit to a file that it ignores.
    if (kind !== 'file' || wouldExpose(folder, file, MANIFEST_FILE)) continue;
    const source = folder.peek(file);
    if (!source) continue;
    const { edits, doubtful } = followIn(folder, without(source, knownIn.get(file) ?? []), moved);
    changes.push(editing(source, edits));
    if (doubtful.length === 0) continue;
    const paths = listed([...new Set(doubtful)]);
    doubts.push(
      `${moved.placeOf(file)} names ${paths}. If that means the plugin's own, it needs a new path.`,
    );
  }
  return { edits: merged(changes), doubts };
}

/** A Markdown file's text for a copy at another place, with its links leading where they did. */
export function textAt(folder: Folder, source: Source, place: string): string {
  if (!source.file.endsWith('.md')) return source.text;
  const moved = new Moved([{ from: source.file, to: place }]);
  const links = linkFinder(source)(({ target }) => 'real' in folder.locate(target));
  const edits = links.map((link) =>
    replace(
      link.spot,
      link.textAfter((path) => moved.placeOf(path)),
    ),
  );
  return applyEdits(source.text, edits);
}
