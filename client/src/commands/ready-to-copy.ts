import path from 'node:path';
import * as vscode from 'vscode';
import { namesOf, saveInOrder, unsavedFiles } from '../apply-edit';
import { explainRestrictedMode } from '../restricted-mode';
import { chooseRoot, type Origin, type Services } from './services';

/** The plugin that a command is about, unless the folder is not trusted. */
export async function chooseTrustedRoot(
  services: Services,
  origin: Origin,
): Promise<string | undefined> {
  if (vscode.workspace.isTrusted) return chooseRoot(services, origin);
  void explainRestrictedMode();
  return undefined;
}

/** A copy takes the text on disk. False when the author would rather not save. */
export async function saveForCopy(root: string): Promise<boolean> {
  const unsaved = (): vscode.TextDocument[] =>
    unsavedFiles().filter(({ fileName }) => fileName.startsWith(root + path.sep));
  if (unsaved().length === 0) return true;
  const answer = await vscode.window.showWarningMessage(
    'Save your changes first?',
    {
      modal: true,
      detail: `The copy is made from the saved files. Unsaved: ${namesOf(unsaved())}`,
    },
    'Save and Continue',
  );
  if (!answer) return false;
  await saveInOrder(unsaved());
  return unsaved().length === 0;
}
