// A plan's report, and the editor's preview of its changes.
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { applyAndSave } from './apply-edit';
import type { Services } from './commands/services';
import { wrap } from './text';

/** Plain text, since a report quotes the plugin. */
export async function showPlanReport(
  { drafts }: Services,
  root: string,
  title: string,
  text: string,
): Promise<vscode.Uri> {
  const report = drafts.put(
    drafts.uri(path.basename(root), `${title}.txt`),
    text.replace(/^- .*/gm, (item) => wrap(item, 80).join('\n  ')),
  );
  const document = await vscode.workspace.openTextDocument(report);
  await vscode.window.showTextDocument(document, { preview: false });
  return report;
}

/** A report of changes that were not made would mislead. */
export async function closeReport(report: vscode.Uri): Promise<void> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  const showing = tabs.filter(
    ({ input }) =>
      input instanceof vscode.TabInputText && input.uri.toString() === report.toString(),
  );
  await vscode.window.tabGroups.close(showing);
}

/** The preview refuses a file that was typed in meanwhile, but only if it was loaded when the preview opened. */
async function loadEditedFiles(edit: vscode.WorkspaceEdit): Promise<void> {
  const existing = edit.entries().filter(([uri]) => fs.existsSync(uri.fsPath));
  for (const [uri] of existing) await vscode.workspace.openTextDocument(uri);
}

/** Answers with the files whose text the edit changes, or with nothing when it was not applied. */
export async function previewAndApply(
  { engine }: Services,
  report: vscode.Uri,
  planned: unknown,
): Promise<vscode.Uri[] | undefined> {
  const edit = await engine.toEdit(planned);
  const files = edit.entries().map(([uri]) => uri);
  await loadEditedFiles(edit);
  // One entry that needs confirmation opens the preview, and leaves the real changes ticked.
  edit.insert(report, new vscode.Position(0, 0), '', {
    needsConfirmation: true,
    label: 'Report (no change)',
  });
  if (await applyAndSave(edit)) return files;
  await closeReport(report);
  return undefined;
}
