import { randomUUID } from 'node:crypto';
import type {
  OAuthClientMetadata,
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import { urlFaults } from '../core/spec/server-entry';
import type { Grant } from '../protocol';
import { type Host, ServerFailure } from './host';
import type { Secrets } from './log';

type Stored = {
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  redirectUrl?: string;
};

/** Holds what the SDK's OAuth flow needs. The SDK does discovery, registration, PKCE and refresh. */
export class SignIn implements OAuthClientProvider {
  private stored: Stored;
  private verifier = '';
  private discovery?: OAuthDiscoveryState;
  private pending?: URL;

  constructor(
    private readonly grant: Grant,
    private readonly host: Host,
    private readonly secrets: Secrets,
  ) {
    this.stored = { ...grant.auth };
    if (grant.redirectUrl) this.stored.redirectUrl = grant.redirectUrl;
    this.hideSecrets();
  }

  private hideSecrets(): void {
    const { tokens, client } = this.stored;
    for (const secret of [tokens?.access_token, tokens?.refresh_token, client?.client_secret])
      this.secrets.add(secret);
  }

  private store(change: Stored): void {
    this.stored = { ...this.stored, ...change };
    this.hideSecrets();
    this.host.saveAuth?.(this.stored);
  }

  get redirectUrl(): string | undefined {
    return this.stored.redirectUrl;
  }

  get clientMetadata(): OAuthClientMetadata {
    return {
      client_name: 'Pluglens',
      redirect_uris: [this.redirectUrl ?? ''],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    };
  }

  state = (): string => randomUUID();
  clientInformation = (): StoredOAuthClientInformation | undefined => this.stored.client;
  saveClientInformation = (client: StoredOAuthClientInformation): void => this.store({ client });
  tokens = (): StoredOAuthTokens | undefined => this.stored.tokens;
  saveTokens = (tokens: StoredOAuthTokens): void => this.store({ tokens });
  codeVerifier = (): string => this.verifier;
  discoveryState = (): OAuthDiscoveryState | undefined => this.discovery;

  saveCodeVerifier(verifier: string): void {
    this.verifier = verifier;
  }

  saveDiscoveryState(state: OAuthDiscoveryState): void {
    this.discovery = state;
  }

  /** Only noted here. A browser opens in `complete`, and only when the user has asked to sign in. */
  redirectToAuthorization(url: URL): void {
    this.pending = url;
  }

  invalidateCredentials(scope: string): void {
    if (scope === 'all' || scope === 'discovery') this.discovery = undefined;
    if (scope === 'all' || scope === 'tokens') this.store({ tokens: undefined });
    if (scope === 'all' || scope === 'client') this.store({ client: undefined });
  }

  get isWaiting(): boolean {
    return this.pending !== undefined && this.grant.redirectUrl !== undefined;
  }

  async complete(transport: { finishAuth(answer: URLSearchParams): Promise<void> }): Promise<void> {
    const url = this.pending;
    this.pending = undefined;
    // The address comes from the server, and must not open anything but a web page.
    if (!url || urlFaults(url.href).some((fault) => fault !== 'fragment'))
      throw new ServerFailure(
        'Sign-in failed: the server named a sign-in page that is not an https address.',
      );
    const answer = new URLSearchParams(await this.host.authorize?.(url.href));
    if (answer.get('state') !== url.searchParams.get('state'))
      throw new ServerFailure('Sign-in failed: the answer does not belong to this request.');
    await transport.finishAuth(answer);
    this.discovery = undefined;
  }
}
