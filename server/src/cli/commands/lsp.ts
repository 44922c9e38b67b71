import { serve } from '../../lsp/server';
import type { ExitCode } from '../usage';

export function lsp(args: string[]): ExitCode {
  // The protocol library reads the transport from the arguments itself. VS Code's is --node-ipc.
  if (!args.some((arg) => arg === '--stdio' || arg === '--node-ipc')) throw new Error('lsp takes --stdio.');
  serve();
  return 0;
}
