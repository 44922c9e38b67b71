import type { RemoteEntry } from '../core/spec/server-entry';
import type { Grant } from '../protocol';
import { remoteTransport, type RemoteTransport } from './connection';
import type { Http } from './http';
import { statusOf } from './http-causes';
import type { SignIn } from './oauth';

const KEY_HEADER = /auth|key|token|secret/i;

/** Why a server turned a request away for its credentials. */
export interface Denial {
  cause: string;
  needsSignIn: boolean;
}

/** What a session keeps of a remote server from one connection to the next: the way to it, and the credentials. */
export class Remote {
  constructor(
    readonly entry: RemoteEntry,
    private readonly grant: Grant,
    readonly http: Http,
    readonly signIn: SignIn,
  ) {}

  /** Until the user signs in, no authorization server is contacted. */
  transport(): RemoteTransport {
    return remoteTransport(this.entry, this.http, this.signIn.tokens() ? this.signIn : undefined);
  }

  /** Takes the user through the browser. */
  authorize(): Promise<void> {
    return this.signIn.run(
      this.entry.url,
      this.http,
      remoteTransport(this.entry, this.http, this.signIn),
    );
  }

  /** So that the next sign-in asks for what the server has just missed. */
  rememberChallenge(): void {
    this.signIn.remember(this.http.challenge);
  }

  private get keyNames(): string[] {
    const written = Object.keys(this.entry.headers ?? {}).filter((name) => KEY_HEADER.test(name));
    return [...new Set([...Object.keys(this.grant.headers), ...written])];
  }

  private get hasSignedIn(): boolean {
    return this.signIn.tokens() !== undefined || this.grant.auth?.tokens !== undefined;
  }

  needsSignIn(error: unknown): boolean {
    return this.denialIn(error)?.needsSignIn ?? false;
  }

  denialIn(error: unknown): Denial | undefined {
    const status = statusOf(error);
    if (status !== 401 && status !== 403) return undefined;
    const { challenge } = this.http;
    if (status === 403 && challenge?.error === 'insufficient_scope') {
      const scope = challenge.scope ? `: ${challenge.scope}` : '';
      return {
        cause: `The server needs a sign-in with a wider scope (HTTP 403)${scope}.`,
        needsSignIn: true,
      };
    }
    const needsSignIn = status === 401;
    if (needsSignIn && this.hasSignedIn)
      return {
        cause: 'The sign-in has expired or was refused (HTTP 401). Sign in again.',
        needsSignIn,
      };
    if (this.keyNames.length > 0 && !this.hasSignedIn) {
      const names = this.keyNames.join(' and ');
      return {
        cause: `The key was refused (HTTP ${status}). Check the value of ${names}.`,
        needsSignIn,
      };
    }
    if (!needsSignIn) return undefined;
    return {
      cause: 'The server needs you to sign in (HTTP 401), or to send a key in a header.',
      needsSignIn,
    };
  }
}
