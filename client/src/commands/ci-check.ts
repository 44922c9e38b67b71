import path from 'node:path';
import * as vscode from 'vscode';
import { type CiPlan, COMMAND_FOLDER, WORKFLOW_FILE } from '../../../server/src/protocol';
import { line, tell } from '../text';
import { reached, showClearOfWalkthrough } from '../walkthrough';
import { chooseRoot, type Origin, type Services } from './services';

const KEEP_WORKFLOW = 'Keep My Workflow';

/** The existing files that the author lets us replace, or nothing when they cancel. */
async function askToWrite({ repository, replaces }: CiPlan): Promise<string[] | undefined> {
  const paragraphs = [
    `${WORKFLOW_FILE} checks every plugin, catalog and skill in ${line(repository)} on each push and pull request. It starts no server.`,
    `The pluglens command is not published, so a copy goes into ${COMMAND_FOLDER}, with its licences (about 2 MB).`,
  ];
  const buttons = [replaces.length > 0 ? 'Replace' : 'Add'];
  if (replaces.length > 0)
    paragraphs.push(`These files would be replaced: ${replaces.join(', ')}.`);
  if (replaces.includes(WORKFLOW_FILE)) buttons.push(KEEP_WORKFLOW);
  const answer = await vscode.window.showInformationMessage(
    'Add a CI check, and the command that it runs?',
    { modal: true, detail: paragraphs.join('\n\n') },
    ...buttons,
  );
  if (!answer) return undefined;
  return answer === KEEP_WORKFLOW ? replaces.filter((file) => file !== WORKFLOW_FILE) : replaces;
}

function nextStep({ hasGit }: CiPlan, ignored: string[]): string {
  if (ignored.length > 0)
    return `Git ignores ${ignored.join(', ')}. The check cannot run until that is committed too.`;
  if (hasGit) return 'Commit .github and push to GitHub to run the check.';
  return 'Next, run git init here, commit, and push to GitHub.';
}

/** A repository may hold nothing but a catalog of remote plugins. */
async function chooseChecked(services: Services, origin: Origin): Promise<string | undefined> {
  const { engine } = services;
  const plugins = await engine.ask('pluglens/plugins', {});
  const [catalog] = await engine.ask('pluglens/catalogs', {});
  return plugins.length === 0 && catalog ? catalog.root : chooseRoot(services, origin);
}

export async function addCiCheck(services: Services, origin: Origin): Promise<void> {
  const { engine } = services;
  const root = await chooseChecked(services, origin);
  if (root === undefined) return;
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(root))?.uri.fsPath ?? root;
  const plan = await engine.ask('pluglens/planCiCheck', { root, folder });
  const { repository } = plan;
  const replace = plan.isCurrent ? [] : await askToWrite(plan);
  if (!replace) return;
  const ignored = await engine.ask('pluglens/addCiCheck', { root, repository, replace });
  await reached('ciCheck');
  const workflow = vscode.Uri.file(path.join(repository, WORKFLOW_FILE));
  await showClearOfWalkthrough(workflow);
  void tell(nextStep(plan, ignored));
}
