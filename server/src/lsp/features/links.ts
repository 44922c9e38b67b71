import path from 'node:path';
import type { DocumentLink } from 'vscode-languageserver/node';
import type { Reference } from '../../core/engine/reference';
import { rangeOf } from '../../core/text/source';
import type { Context } from '../context';
import { openFile, type OpenFile } from '../open-file';
import { uriOf } from '../uris';

function linksIn({ host, documents }: Context, file: OpenFile): DocumentLink[] {
  const isWanted = ({ kind, spot, target }: Reference): boolean => {
    // VS Code's own Markdown support makes these clickable already.
    if (host && kind === 'link') return false;
    return spot.end > spot.start && 'real' in file.folder.locate(target);
  };
  return file.owner.references(file, file.source, isWanted).map(({ spot, target }) => ({
    range: rangeOf(spot),
    target: uriOf(documents, path.join(file.root, target)),
  }));
}

export function registerLinks(context: Context): void {
  context.connection.onDocumentLinks(({ textDocument: { uri } }) => {
    const file = openFile(context, uri);
    return file && linksIn(context, file);
  });
}
