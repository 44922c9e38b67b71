import path from 'node:path';
import { bundledBy } from '../../core/components/parts';
import { field, membersOf, objectIn } from '../../core/syntax/json';
import { parseLinks } from '../../core/syntax/markdown';
import { rangeOf, type Spot } from '../../core/text/source';
import { type Context, openFile, type OpenFile, skillIn, uriOf } from '../context';

function pathsIn({ host }: Context, file: OpenFile): { path: string; spot: Spot }[] {
  const { source, folder } = file;
  if (source.file === 'mcp.json')
    return membersOf(field(objectIn(source), 'mcpServers')).flatMap((member) =>
      bundledBy(folder, member),
    );
  // VS Code's own Markdown support makes these clickable already.
  const skill = host ? undefined : skillIn(file);
  return skill
    ? parseLinks(source, skill.frontmatter.bodyStart).map((link) => ({
        path: link.target,
        spot: link,
      }))
    : [];
}

export function registerLinks(context: Context): void {
  context.connection.onDocumentLinks(({ textDocument: { uri } }) => {
    const file = openFile(context, uri);
    return (
      file &&
      pathsIn(context, file)
        .filter(
          (each) => 'real' in file.folder.locate(each.path) && each.spot.end > each.spot.start,
        )
        .map((each) => ({
          range: rangeOf(each.spot),
          target: uriOf(context.documents, path.join(file.plugin.root, each.path)),
        }))
    );
  });
}
