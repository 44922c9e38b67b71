// What the references of a plugin need when a migration moves or copies files.
import { applyEdits, type Change, merged, replace } from '../../edits/change';
import { relocation } from '../../edits/moves';
import { linkFinder } from '../../components/common/markdown-links';
import { brokenBy, following } from '../../engine/move';
import type { Folder } from '../../files/folder';
import { checkOf } from '../../formats/formats';
import { type Source, textOf } from '../../text/source';
import { listed } from '../../text/words';
import { Moved } from './moved';

/** The edits that keep every path working, and a line on each file whose paths need a look. */
export function followMoves(
  folder: Folder,
  { moves }: Moved,
): { edits: Change[]; doubts: string[] } {
  const moved = relocation(moves);
  const context = { ...checkOf(folder.files).context(), folder };
  const changes: Change[] = [];
  const doubts: string[] = [];
  for (const [source, references] of brokenBy(context, moved)) {
    changes.push(following(source, references, moved));
    const doubtful = references.filter((reference) => reference.isDoubtful?.(moved));
    if (doubtful.length === 0) continue;
    const paths = listed([...new Set(doubtful.map(({ spot }) => textOf(spot)))]);
    doubts.push(
      `${moved(source.file)} names ${paths}. If that means the plugin's own, it needs a new path.`,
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
