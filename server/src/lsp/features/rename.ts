import path from 'node:path';
import type { TextDocumentPositionParams, WorkspaceEdit } from 'vscode-languageserver/node';
import { rangeOf, type Spot } from '../../core/text/source';
import { messageOf } from '../../core/text/words';
import type { Context } from '../context';
import { editOfBatches, workspaceEdit } from '../edits';
import { cursorIn, openFile, speakerFor } from '../open-file';
import { pluginRenaming } from '../plugin-renaming';
import { requestFailed } from '../requests';

const WHAT_RENAMES =
  'Pluglens renames a skill or a plugin from its "name". Rename a file or folder in the Explorer, and its paths can follow.';

interface Rename {
  at: Spot;
  name: string;
  editFor(name: string): WorkspaceEdit;
}

function renameAt(
  context: Context,
  { textDocument, position }: TextDocumentPositionParams,
): Rename | undefined {
  const { plugins } = context;
  const file = openFile(context, textDocument.uri);
  if (!file) return undefined;
  const cursor = cursorIn(file, position);
  const part = file.owner.renaming?.(cursor);
  if (part)
    return { ...part, editFor: (name) => workspaceEdit(context, file.root, part.changesFor(name)) };

  const owner = speakerFor(plugins, path.join(file.root, file.source.file))?.plugin;
  const whole = owner && pluginRenaming(plugins, owner, cursor);
  if (!whole) return undefined;
  return {
    ...whole,
    editFor(name) {
      const [own, ...catalogs] = whole.batchesFor(name);
      return editOfBatches(context, own, catalogs);
    },
  };
}

export function registerRename(context: Context): void {
  const { connection, updater } = context;
  connection.onPrepareRename((params) => {
    const rename = renameAt(context, params);
    if (rename) return { range: rangeOf(rename.at), placeholder: rename.name };
    // An editor asks its other providers before it shows this, so a Markdown heading can still be renamed.
    return openFile(context, params.textDocument.uri) ? requestFailed(WHAT_RENAMES) : null;
  });
  connection.onRenameRequest(async (params) => {
    await updater.settled();
    try {
      return renameAt(context, params)?.editFor(params.newName) ?? null;
    } catch (error) {
      return requestFailed(messageOf(error));
    }
  });
}
