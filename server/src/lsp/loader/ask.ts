import type { CancellationToken } from 'vscode-languageserver/node';
import type { Loader } from '../../mcp/loader-client';
import type { LoaderRequests } from './messages';

export function askLoader<M extends keyof LoaderRequests>(
  loader: Loader,
  method: M,
  params: LoaderRequests[M]['params'],
  token?: CancellationToken,
): Promise<LoaderRequests[M]['result']> {
  return loader.ask(method, params, token);
}
