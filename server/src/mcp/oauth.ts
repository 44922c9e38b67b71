import { randomUUID } from 'node:crypto';
import {
  auth,
  computeScopeUnion,
  type FetchLike,
  type OAuthClientMetadata,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  RegistrationRejectedError,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { urlFaults } from '../core/spec/server-entry';
import type { Grant } from '../protocol';
import { type Host, ServerFailure } from './host';
import type { Challenge, Http } from './http';
import type { Secrets } from './log';

type Stored = {
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  redirectUrl?: string;
  /** What the server asked for when it last turned a request away. The next sign-in asks for it. */
  challenge?: Challenge;
};

/** The part of a transport that ends a sign-in. */
interface Finisher {
  finishAuth(answer: URLSearchParams): Promise<void>;
}

const failure = (cause: string): ServerFailure => new ServerFailure(`Sign-in failed: ${cause}`);

/** Holds what the SDK's OAuth flow needs. The SDK does discovery, registration, PKCE and refresh. */
export class SignIn implements OAuthClientProvider {
  private stored: Stored;
  private verifier = '';
  private discovery?: OAuthDiscoveryState;
  private page?: URL;
  /** The scope that was last asked for or granted. A wider sign-in keeps it. */
  private scope?: string;
  /** The user has asked to sign in, and has not yet done so. */
  isWanted: boolean;

  constructor(
    private readonly grant: Grant,
    private readonly host: Host,
    private readonly secrets: Secrets,
  ) {
    this.stored = { ...grant.auth };
    this.hideSecrets();
    this.scope = this.stored.tokens?.scope;
    this.isWanted = grant.redirectUrl !== undefined;
    // A registered client is bound to its redirect address, which may have changed.
    if (this.isWanted)
      this.stored = { redirectUrl: grant.redirectUrl, challenge: this.stored.challenge };
  }

  private hideSecrets(): void {
    const { tokens, client } = this.stored;
    for (const secret of [tokens?.access_token, tokens?.refresh_token, client?.client_secret])
      this.secrets.add(secret);
  }

  private store(change: Stored): void {
    this.stored = { ...this.stored, ...change };
    this.hideSecrets();
    // A sign-in that is given up leaves the earlier one in place.
    if (!this.isWanted) this.host.saveAuth?.(this.stored);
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
  codeVerifier = (): string => this.verifier;
  discoveryState = (): OAuthDiscoveryState | undefined => this.discovery;

  saveTokens(tokens: StoredOAuthTokens): void {
    this.isWanted = false;
    // An authorization server may leave out the scope when it grants what was asked for.
    this.store({ tokens: { ...tokens, scope: tokens.scope ?? this.scope } });
  }

  saveCodeVerifier(verifier: string): void {
    this.verifier = verifier;
  }

  saveDiscoveryState(state: OAuthDiscoveryState): void {
    this.discovery = state;
  }

  /** Only noted here. A browser opens in `run`, and only when the user has asked to sign in. */
  redirectToAuthorization(url: URL): void {
    this.page = url;
  }

  invalidateCredentials(scope: string): void {
    if (scope === 'all' || scope === 'discovery') this.discovery = undefined;
    if (scope === 'all' || scope === 'tokens') this.store({ tokens: undefined });
    if (scope !== 'all' && scope !== 'client') return;
    this.store({ client: undefined, tokens: undefined });
    // Or the SDK would go on to register a client, and report how that failed.
    if (!this.isWanted) throw new UnauthorizedError();
    throw failure(
      'the authorization server refused the client id or its secret. Sign in again to correct them.',
    );
  }

  remember(challenge: Challenge | undefined): void {
    if (challenge?.scope || challenge?.resourceMetadataUrl) this.store({ challenge });
  }

  /** A further trip to the browser helps only if it asks for more than the last one. */
  canMeet(challenge: Challenge | undefined): boolean {
    if (this.grant.redirectUrl === undefined) return false;
    return this.isWanted || computeScopeUnion(this.scope, challenge?.scope) !== this.scope;
  }

  private async askForClient(): Promise<void> {
    const { authorizationServerMetadata, authorizationServerUrl = '' } = this.discovery ?? {};
    const issuer = authorizationServerMetadata?.issuer ?? authorizationServerUrl;
    const given = await this.host.askClient?.(issuer);
    if (!given)
      throw failure(
        `${issuer} registers no client by itself. Sign in again, and give a client id.`,
      );
    this.store({ client: { client_id: given.id, client_secret: given.secret, issuer } });
  }

  /** Finds the authorization server and a client for it, up to the address of the sign-in page. */
  private async prepare(
    serverUrl: string,
    fetchFn: FetchLike,
    challenge?: Challenge,
  ): Promise<void> {
    const metadataUrl =
      challenge?.resourceMetadataUrl ?? this.stored.challenge?.resourceMetadataUrl;
    this.scope = computeScopeUnion(this.scope, this.stored.challenge?.scope, challenge?.scope);
    const options = {
      serverUrl,
      fetchFn,
      scope: this.scope,
      resourceMetadataUrl: metadataUrl ? new URL(metadataUrl) : undefined,
      forceReauthorization: true,
    };
    try {
      await auth(this, options);
    } catch (error) {
      if (!this.discovery || this.stored.client) throw error;
      const metadata = this.discovery.authorizationServerMetadata;
      if (!metadata)
        throw failure(
          'the server describes no OAuth authorization server. If it takes a key, use Set Secret.',
        );
      if (metadata.registration_endpoint && !(error instanceof RegistrationRejectedError))
        throw error;
      await this.askForClient();
      await auth(this, options);
    }
  }

  async run(serverUrl: string, { fetch, challenge }: Http, transport: Finisher): Promise<void> {
    await this.prepare(serverUrl, fetch, challenge);
    const url = this.page;
    // The address comes from the server, and must not open anything but a web page.
    if (!url || urlFaults(url.href).some((fault) => fault !== 'fragment'))
      throw failure('the server named a sign-in page that is not an https address.');
    this.scope = computeScopeUnion(url.searchParams.get('scope') ?? undefined);
    const answer = new URLSearchParams(await this.host.authorize?.(url.href));
    if (answer.get('state') !== url.searchParams.get('state'))
      throw failure('the answer does not belong to this request.');
    await transport.finishAuth(answer);
    this.discovery = undefined;
  }
}
