import { type Change, type Edit, editing, type Fix, merged, replace } from '../edits/change';
import { afterMoves, type Move } from '../edits/moves';
import type { Folder } from '../files/folder';
import { NATIVE_MANIFESTS } from '../formats/detect';
import { descendants, isString, objectIn, within } from '../syntax/json';
import { type FileLink, linkText, parseLinks, possibleLinks } from '../syntax/markdown';
import { isWithin, parentOf } from '../text/paths';
import type { Source } from '../text/source';
import { inJson } from '../text/words';

const CONFIG_FILES = [
  'plugin.json',
  'mcp.json',
  '.mcp.json',
  'hooks/hooks.json',
  ...NATIVE_MANIFESTS.map(({ file }) => file),
];

function linkEdits(folder: Folder, source: Source, moves: readonly Move[]): Edit[] {
  const file = afterMoves(source.file, moves);
  const newText = ({ target, written }: FileLink): string | undefined => {
    const text = linkText(file, afterMoves(target, moves), written);
    // A link that reached nothing before is the author's to mend, and may be a placeholder.
    return text !== linkText(source.file, target, written) &&
      folder.locate(target).kind !== 'missing'
      ? text
      : undefined;
  };
  if (!possibleLinks(source).some(newText)) return [];
  return parseLinks(source).flatMap((link) => {
    const text = newText(link);
    return text === undefined ? [] : [replace(link, text)];
  });
}

/** Paths in manifests and MCP files: `./skills/x/…`, `${ANY_ROOT}/skills/x/…` and `skills/x/…`. */
function configEdits(source: Source, moves: readonly Move[]): Edit[] {
  const root = objectIn(source);
  const strings = root
    ? descendants(root)
        .filter(isString)
        .filter(({ owner }) => owner?.name !== 'name' && owner?.name !== 'description')
    : [];
  return strings.flatMap((node) =>
    moves.flatMap(({ from, to }) => {
      const at = node.value.indexOf(from);
      const isPath =
        at >= 0 &&
        /(^|\.\/|\}"?\/)$/.test(node.value.slice(0, at)) &&
        /^($|[/"\s])/.test(node.value.slice(at + from.length));
      return isPath && (at > 0 || from.includes('/'))
        ? [replace(within(node, at, at + from.length), inJson(to))]
        : [];
    }),
  );
}

/** The edits that keep links and configured paths working. They apply before the moves. */
export function referenceEdits(
  folder: Folder,
  moves: readonly Move[],
  configFiles: readonly string[] = CONFIG_FILES,
): Change[] {
  return folder.walk('').flatMap(([path, kind]) => {
    const isConfig = configFiles.includes(path);
    const source =
      kind === 'file' && (isConfig || /\.mdx?$/i.test(path)) ? folder.peek(path) : undefined;
    const edits = !source
      ? []
      : isConfig
        ? configEdits(source, moves)
        : linkEdits(folder, source, moves);
    return source && edits.length > 0 ? [editing(source, edits)] : [];
  });
}

/** False when the move would overwrite something, or break a symbolic link that moves with it. */
export function canMove(folder: Folder, { from, to }: Move): boolean {
  const target = folder.locate(to);
  const onlyCaseChanges = target.kind === 'missing' && target.spelt === from;
  if ((!onlyCaseChanges && !folder.isFree(to)) || isWithin(to, from)) return false;
  if (parentOf(from) === parentOf(to)) return true;
  const origin = folder.locate(from);
  if (!('real' in origin) || origin.linked) return false;
  return folder.walk(from).every(([path, kind]) => {
    const place = kind === 'link' ? folder.locate(path) : undefined;
    return !place || ('real' in place && isWithin(place.real, from));
  });
}

export function moveFix(
  folder: Folder,
  title: string,
  move: Move,
  alongWith: Change[] = [],
): Fix | undefined {
  if (!canMove(folder, move)) return undefined;
  return {
    title,
    safety: 'unsafe',
    changes: () => [
      ...merged([...alongWith, ...referenceEdits(folder, [move])]),
      { kind: 'move', ...move },
    ],
  };
}
