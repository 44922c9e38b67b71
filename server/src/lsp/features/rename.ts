import type { TextDocumentPositionParams } from 'vscode-languageserver/node';
import type { Renaming } from '../../core/engine/assistance';
import { rangeOf } from '../../core/text/source';
import { messageOf } from '../../core/text/words';
import type { Context } from '../context';
import { workspaceEdit } from '../edits';
import { cursorIn, openFile } from '../open-file';
import { requestFailed } from '../requests';

const WHAT_RENAMES =
  'Pluglens renames a skill from the "name" in its SKILL.md. Rename a file or folder in the Explorer, and its paths can follow.';

function renamingAt(
  context: Context,
  { textDocument, position }: TextDocumentPositionParams,
): (Renaming & { root: string }) | undefined {
  const file = openFile(context, textDocument.uri);
  const renaming = file?.owner.renaming?.(cursorIn(file, position));
  return file && renaming && { ...renaming, root: file.root };
}

export function registerRename(context: Context): void {
  const { connection, updater } = context;
  connection.onPrepareRename((params) => {
    const renaming = renamingAt(context, params);
    if (renaming) return { range: rangeOf(renaming.at), placeholder: renaming.name };
    // An editor asks its other providers before it shows this, so a Markdown heading can still be renamed.
    return openFile(context, params.textDocument.uri) ? requestFailed(WHAT_RENAMES) : null;
  });
  connection.onRenameRequest(async (params) => {
    await updater.settled();
    const renaming = renamingAt(context, params);
    if (!renaming) return null;
    try {
      return workspaceEdit(context, renaming.root, renaming.changesFor(params.newName));
    } catch (error) {
      return requestFailed(messageOf(error));
    }
  });
}
