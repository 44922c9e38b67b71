// Which of the files that came are files that went, under another name.
import { isWithin, join, nameOf, parentOf, upFrom } from '../../text/paths';

/** As in git, half of a file must have stayed. */
const LEAST_LIKENESS = 0.5;
/** A line in more files than this is boilerplate, and suggests none of them. */
const MOST_HOLDERS = 50;

/** By path. Where a file is no text, anything that tells its content apart will do. */
export type Texts = ReadonlyMap<string, string>;

interface Pair {
  from: string;
  to: string;
  likeness: number;
  sharedNames: number;
}

/** Commas also divide, since JSON may be written in one line. */
function piecesOf(text: string): Set<string> {
  const pieces = text.split(/[\n,]/).map((piece) => piece.trim());
  return new Set(pieces.filter((piece) => /[\p{L}\d]/u.test(piece)));
}

function likenessOf(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((piece) => b.has(piece));
  return (2 * shared.length) / (a.size + b.size);
}

function sharedNames(from: string, to: string): number {
  const names = from.split('/');
  return to.split('/').filter((name) => names.includes(name)).length;
}

function similarPairs(removed: Texts, added: Texts): Pair[] {
  const holders = new Map<string, { from: string; pieces: Set<string> }[]>();
  for (const [from, text] of removed) {
    const holder = { from, pieces: piecesOf(text) };
    for (const piece of holder.pieces) {
      const known = holders.get(piece) ?? [];
      known.push(holder);
      holders.set(piece, known);
    }
  }
  return [...added].flatMap(([to, text]) => {
    const own = piecesOf(text);
    const lists = [...own].map((piece) => holders.get(piece) ?? []);
    const candidates = new Set(lists.filter((list) => list.length <= MOST_HOLDERS).flat());
    const pairs = [...candidates].map(({ from, pieces }) => ({
      from,
      to,
      likeness: likenessOf(pieces, own),
      sharedNames: sharedNames(from, to),
    }));
    return pairs.filter(({ likeness }) => likeness >= LEAST_LIKENESS);
  });
}

/** For each folder that came, the one from which most of its files are. */
function renamedFolders(
  files: Map<string, string>,
  isNew: (folder: string) => boolean,
): Map<string, string> {
  const votes = new Map<string, Map<string, number>>();
  for (let [to, from] of files) {
    do {
      to = parentOf(to);
      from = parentOf(from);
      if (!isNew(to)) break;
      const origins = votes.get(to) ?? new Map<string, number>();
      votes.set(to, origins.set(from, (origins.get(from) ?? 0) + 1));
    } while (nameOf(to) === nameOf(from));
  }
  const folders = new Map<string, string>();
  for (const [to, origins] of votes) {
    const [[from] = [to]] = [...origins].sort((a, b) => b[1] - a[1]);
    folders.set(to, from);
  }
  return folders;
}

/** All paths count from the repository's top. */
export class Renames {
  /** Both lead from the present path to the former one. */
  private readonly files = new Map<string, string>();
  private readonly folders: Map<string, string>;

  constructor(
    removed: Texts,
    private readonly added: Texts,
    isNewFolder: (folder: string) => boolean,
  ) {
    const free = new Set(removed.keys());
    const take = (from: string, to: string): void => {
      if (!this.files.has(to) && free.delete(from)) this.files.set(to, from);
    };
    const pairs = similarPairs(removed, added);
    pairs.sort((a, b) => b.likeness - a.likeness || b.sharedNames - a.sharedNames);
    for (const { from, to } of pairs) take(from, to);
    this.folders = renamedFolders(this.files, isNewFolder);

    // A file that went along with its folder is that file, however much it has changed.
    const byLikeness = [...this.files];
    this.files.clear();
    for (const from of removed.keys()) free.add(from);
    for (const to of added.keys()) take(this.inFormerFolder(to), to);
    for (const [to, from] of byLikeness) take(from, to);
  }

  private inFormerFolder(path: string): string {
    const folder = upFrom(path).find((each) => this.folders.has(each));
    if (folder === undefined) return path;
    const former = this.folders.get(folder) ?? folder;
    return path === folder ? former : join(former, path.slice(folder.length + 1));
  }

  /** Where a file or a folder was. Undefined for a file that is new. */
  formerOf(path: string): string | undefined {
    return this.added.has(path) ? this.files.get(path) : this.inFormerFolder(path);
  }

  /** What a plugin's messages may call its renamed files and folders: the present words, then the former. */
  namesIn(root: string): Map<string, string> {
    const formerRoot = this.inFormerFolder(root);
    const inside = (path: string, folder: string): string =>
      folder === '' ? path : path.slice(folder.length + 1);
    const names = new Map<string, string>();
    for (const [to, from] of [...this.files, ...this.folders]) {
      if (!isWithin(to, root)) continue;
      names.set(nameOf(to), nameOf(from));
      if (isWithin(from, formerRoot)) names.set(inside(to, root), inside(from, formerRoot));
      if (to === root || root === '') names.set(to, from);
    }
    return new Map([...names].filter(([now, then]) => now !== then && now !== '' && then !== ''));
  }
}
