import * as vscode from 'vscode';
import { line } from '../text';
import { pickOrType } from './pick-or-type';
import { runPlan } from './run-plan';
import { chooseRoot, type Origin, type Services } from './services';

function typeVersion({ engine }: Services, root: string, value = ''): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    value,
    prompt: 'The new version',
    placeHolder: '1.2.3',
    ignoreFocusOut: true,
    validateInput: async (wish) => {
      const problem = await engine.ask('pluglens/checkVersion', { root, wish: wish.trim() });
      return problem && line(problem);
    },
  });
}

async function chooseVersion(services: Services, root: string): Promise<string | undefined> {
  const { current, next } = await services.engine.ask('pluglens/versions', { root });
  if (next.length === 0) return typeVersion(services, root);
  const steps = next.map(({ step, version }) => ({ label: step, description: version, version }));
  const picked = await pickOrType(steps, 'Type a version…', {
    placeholder: `Which version follows ${line(current.join(' and '))}?`,
    matchOnDescription: true,
  });
  return typeof picked === 'string' ? typeVersion(services, root, picked) : picked?.version;
}

export async function bumpVersionOf(services: Services, root: string): Promise<void> {
  const version = await chooseVersion(services, root);
  if (version === undefined) return;
  const plan = await services.engine.ask('pluglens/bump', { root, wish: version.trim() });
  await runPlan(services, root, 'Bump report', plan);
}

export async function bumpVersion(services: Services, origin: Origin): Promise<void> {
  const root = await chooseRoot(services, origin);
  if (root !== undefined) await bumpVersionOf(services, root);
}
