import * as vscode from 'vscode';
import { line } from '../text';
import { type ChosenServer, chooseServer, type Origin, type Services } from './services';

const reconnect = (
  { connector }: Services,
  { root, name }: ChosenServer,
  signIn = false,
): Promise<void> =>
  connector.connect(root, {
    ask: signIn,
    signIn,
    which: (server) => server.name === name && (signIn || server.live !== undefined),
  });

export async function signIn(services: Services, origin: Origin): Promise<void> {
  const server = await chooseServer(services, origin, 'remote');
  if (server) await reconnect(services, server, true);
}

export async function signOut(services: Services, origin: Origin): Promise<void> {
  const server = await chooseServer(services, origin, 'remote');
  if (!server) return;
  await services.engine.ask('pluglens/stop', { root: server.root, id: server.name });
  await services.secrets.update(server.root, server.entry.key, { auth: undefined });
  vscode.window.setStatusBarMessage(`Signed out of ${line(server.name)}`, 5000);
}

export async function setSecret(services: Services, origin: Origin): Promise<void> {
  const server = await chooseServer(services, origin);
  if (!server) return;
  const { values } = await services.secrets.get(server.root, server.entry.key);
  const [noun, form, example] =
    server.entry.type === 'stdio'
      ? ['variable', /^(?!PLUGIN_(ROOT|DATA)$)[A-Za-z_]\w*$/, 'API_KEY']
      : ['header', /^[\w-]+$/, 'Authorization'];
  const common = { title: `Set a secret for ${line(server.name)}`, ignoreFocusOut: true };
  const known = Object.keys(values);
  const name = await vscode.window.showInputBox({
    ...common,
    placeHolder: example,
    prompt: `The ${noun}'s name. It is for your own runs, and never goes into the plugin.${known.length > 0 ? ` Set now: ${known.join(', ')}.` : ''}`,
    validateInput: (text) =>
      form.test(text) ? undefined : `Enter a ${noun} name, such as ${example}.`,
  });
  const value =
    name &&
    (await vscode.window.showInputBox({
      ...common,
      password: true,
      prompt: `The whole value of ${name}${name === 'Authorization' ? ', with any "Bearer " before it' : ''}. Leave it empty to remove the secret.`,
    }));
  if (!name || value === undefined) return;
  const others = Object.entries(values).filter(([each]) => each !== name);
  await services.secrets.update(server.root, server.entry.key, {
    values: Object.fromEntries(value === '' ? others : [...others, [name, value]]),
  });
  await reconnect(services, server);
}
