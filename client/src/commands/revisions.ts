// The commands that look back at a git revision.
import * as vscode from 'vscode';
import type { Comparison } from '../../../server/src/protocol';
import { explainRestrictedMode } from '../restricted-mode';
import { line, showError } from '../text';
import { bumpVersionOf } from './bump';
import { pickOrType } from './pick-or-type';
import { chooseTrustedRoot } from './ready-to-copy';
import { nodeOf, type Origin, pickOne, type Services } from './services';

const BUMP = 'Bump Version…';
const NOTICE_MS = 5000;

async function pickRevision(
  { engine }: Services,
  root: string,
  placeholder: string,
): Promise<string | undefined> {
  const revisions = await engine.ask('pluglens/revisions', { root });
  const known = revisions.map(({ name, kind, date }) => ({
    label: line(name),
    description: `${kind} · ${date}`,
    name,
  }));
  const picked = await pickOrType(known, 'Use a revision that you type', { placeholder });
  if (typeof picked !== 'string') return picked?.name;
  if (picked !== '') return picked;
  const typed = await vscode.window.showInputBox({
    prompt: 'A tag, a branch or a commit',
    placeHolder: 'HEAD~3',
    ignoreFocusOut: true,
  });
  return typed?.trim() || undefined;
}

const whileReading = <T>(ref: string, work: () => Promise<T>): Thenable<T> =>
  vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: `Reading ${line(ref)}` },
    work,
  );

async function offerBump(services: Services, unbumped: Comparison['unbumped']): Promise<void> {
  const names = line(unbumped.map(({ name }) => name).join(', '));
  const answer = await vscode.window.showWarningMessage(
    `Without a higher version, users may not get what changed in ${names}.`,
    BUMP,
  );
  if (!answer) return;
  const plugin = await pickOne(unbumped, 'Which plugin?', ({ name }) => ({ label: line(name) }));
  if (plugin) await bumpVersionOf(services, plugin.root);
}

export async function compareWithRevision(services: Services, origin: Origin): Promise<void> {
  const { engine, reports } = services;
  const root = await chooseTrustedRoot(services, origin);
  if (root === undefined) return;
  const ref = await pickRevision(services, root, 'Compare with which revision?');
  if (ref === undefined) return;
  const { report, unbumped } = await whileReading(ref, () =>
    engine.ask('pluglens/compareRevision', { root, ref }),
  );
  await reports.show(root, `Changes since ${ref}`, report);
  if (unbumped.length > 0) offerBump(services, unbumped).catch(showError);
}

export async function copyAsMarkdown({ reports }: Services, origin: Origin): Promise<void> {
  const uri = origin instanceof vscode.Uri ? origin : vscode.window.activeTextEditor?.document.uri;
  const markdown = reports.markdownOf(uri);
  if (markdown === undefined)
    throw new Error('Run this from the report of "Pluglens: Compare with Revision".');
  await vscode.env.clipboard.writeText(markdown);
  vscode.window.setStatusBarMessage('Copied as Markdown', NOTICE_MS);
}

async function chooseRepository({ engine }: Services, origin: Origin): Promise<string | undefined> {
  const rowRoot = nodeOf(origin)?.root;
  if (rowRoot !== undefined) return rowRoot;
  const repositories = await engine.ask('pluglens/repositories', {});
  if (repositories.length === 0)
    throw new Error('No plugin here is in a git repository, so there is no revision.');
  return pickOne(repositories, 'Which repository?', (top) => ({ label: line(top) }));
}

export async function showOnlyNewFindings(services: Services, origin: Origin): Promise<void> {
  if (!vscode.workspace.isTrusted) return void explainRestrictedMode();
  const root = await chooseRepository(services, origin);
  if (root === undefined) return;
  const ref = await pickRevision(services, root, 'Leave out the findings of which revision?');
  if (ref === undefined) return;
  await whileReading(ref, () => services.engine.ask('pluglens/hideOldFindings', { root, ref }));
}

export const showAllFindings = ({ engine }: Services): Promise<void> =>
  engine.ask('pluglens/showAllFindings', {});
