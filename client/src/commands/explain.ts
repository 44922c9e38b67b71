import * as vscode from 'vscode';
import { pickOne, type Services } from './services';

async function chooseRule(engine: Services['engine']): Promise<string | undefined> {
  const { rules } = await engine.ask('pluglens/explain', {});
  const picked = await pickOne(rules, 'Which rule?', ({ id, summary }) => ({
    label: id,
    description: summary,
  }));
  return picked?.id;
}

export async function explainRule({ engine, views }: Services, given?: string): Promise<void> {
  const rule = given ?? (await chooseRule(engine));
  if (rule === undefined) return;
  const { text } = await engine.ask('pluglens/explain', { rule });
  await vscode.commands.executeCommand(
    'markdown.showPreviewToSide',
    views.put(views.uri('rules', `${rule}.md`), text),
  );
}
