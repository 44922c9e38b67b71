import { serve } from '../../lsp/server';
import type { ExitCode } from '../usage';

export function lsp(args: string[]): ExitCode {
  // The protocol library reads the transport from the arguments itself. VS Code's is --node-ipc.
  if (!args.some((arg) => arg === '--stdio' || arg === '--node-ipc'))
    throw new Error('lsp takes --stdio.');
  serve();
  // This process lives as long as the window, so a small heap matters more than the last bit of speed.
  // It is asked for after the first answer, since loading the module takes a while.
  setTimeout(
    () => void import('node:v8').then((v8) => v8.setFlagsFromString('--optimize-for-size')),
    100,
  ).unref();
  return 0;
}
