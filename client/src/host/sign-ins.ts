import * as vscode from 'vscode';
import type { AuthState, GivenClient, Target } from '../../../server/src/protocol';
import { line } from '../text';
import { digest } from './digest';
import { listenForRedirect, type Redirect, STEADY_PORT } from './redirect';
import type { SavedClient, Secrets } from './secrets';

type Entry = Target & { key: string };

interface Attempt {
  redirect: Redirect;
  /** The client that the author gave for it. */
  client?: SavedClient;
}

async function promptForClient(
  id: string,
  issuer: string,
  redirectUrl: string,
  earlier?: GivenClient,
): Promise<GivenClient | undefined> {
  const common = { title: `Sign in to ${line(id)}`, ignoreFocusOut: true };
  const clientId = await vscode.window.showInputBox({
    ...common,
    value: earlier?.id,
    placeHolder: 'Client id',
    prompt: `Register an application at ${line(issuer)} with the redirect address ${redirectUrl} and enter its client id.`,
    validateInput: (text) =>
      text.trim()
        ? undefined
        : `Enter the client id of an application with the redirect address ${redirectUrl}`,
  });
  if (!clientId) return undefined;
  const secret = await vscode.window.showInputBox({
    ...common,
    value: clientId === earlier?.id ? earlier.secret : undefined,
    password: true,
    prompt: 'The client secret. Leave it empty if the application has none.',
  });
  if (secret === undefined) return undefined;
  return { id: clientId.trim(), secret: secret.trim() || undefined };
}

/** The editor's part in OAuth: the browser, the client id, and keeping the result. */
export class SignIns {
  private readonly attempts = new Map<string, Attempt>();

  constructor(private readonly secrets: Secrets) {}

  /** Listens for the browser while `connect` runs. */
  async during(
    { root, id }: Target,
    connect: (redirectUrl: string) => Promise<void>,
  ): Promise<void> {
    const name = digest(root, id);
    // A sign-in that was left unfinished still holds the port.
    for (const { redirect } of this.attempts.values()) redirect.close();
    const attempt = { redirect: await listenForRedirect() };
    this.attempts.set(name, attempt);
    try {
      await connect(attempt.redirect.url);
    } finally {
      attempt.redirect.close();
      if (this.attempts.get(name) === attempt) this.attempts.delete(name);
    }
  }

  private attemptAt({ root, id }: Target): Attempt {
    const attempt = this.attempts.get(digest(root, id));
    if (!attempt) throw new Error('The server needs you to sign in again.');
    return attempt;
  }

  async authorize(request: Target & { url: string }): Promise<string> {
    return this.attemptAt(request).redirect.authorize(request.url);
  }

  async askClient(request: Entry & { issuer: string }): Promise<GivenClient | null> {
    const { root, id, key, issuer } = request;
    const attempt = this.attemptAt(request);
    if (!attempt.redirect.isSteady)
      throw new Error(
        `The redirect address needs port ${STEADY_PORT}, which is in use. Finish or cancel a sign-in in another window, and try again.`,
      );
    const { client } = await this.secrets.get(root, key);
    // A secret goes only to the authorization server that it was given for.
    const earlier = client?.issuer === issuer ? client : undefined;
    const given = earlier?.isProven
      ? earlier
      : await promptForClient(id, issuer, attempt.redirect.url, earlier);
    if (!given) return null;
    attempt.client = { id: given.id, secret: given.secret, issuer, isProven: false };
    await this.secrets.update(root, key, { client: attempt.client });
    return given;
  }

  /** During a sign-in, nothing is saved until it has succeeded. */
  async save({ root, id, key, state }: Entry & { state: AuthState }): Promise<void> {
    const client = this.attempts.get(digest(root, id))?.client;
    if (client)
      await this.secrets.update(root, key, { auth: state, client: { ...client, isProven: true } });
    else await this.secrets.update(root, key, { auth: state });
  }
}
