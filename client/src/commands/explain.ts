import * as vscode from 'vscode';
import { pickOne, type Services } from './services';

export async function explainRule({ engine, views }: Services, given?: string): Promise<void> {
  const { rules } = await engine.ask('pluglens/explain', {});
  const rule =
    given ??
    (
      await pickOne(rules, 'Which rule?', ({ id, summary }) => ({
        label: id,
        description: summary,
      }))
    )?.id;
  if (rule === undefined) return;
  const { text } = await engine.ask('pluglens/explain', { rule });
  await vscode.commands.executeCommand(
    'markdown.showPreviewToSide',
    views.put(views.uri('rules', `${rule}.md`), text),
  );
}
