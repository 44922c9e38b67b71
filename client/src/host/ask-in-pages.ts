import * as vscode from 'vscode';
import { pagesOf } from './pages';

/** Only the last page can be answered with a yes, so nothing is agreed to unseen. */
export async function askInPages(
  question: string,
  paragraphs: string[],
  buttons: string[],
): Promise<string | undefined> {
  const pages = pagesOf(paragraphs);
  let answer: string | undefined;
  for (const [index, detail] of pages.entries()) {
    const title = pages.length > 1 ? `${question} (${index + 1} of ${pages.length})` : question;
    const offered = index === pages.length - 1 ? buttons : ['Next'];
    answer = await vscode.window.showWarningMessage(title, { modal: true, detail }, ...offered);
    if (!answer) return undefined;
  }
  return answer;
}
