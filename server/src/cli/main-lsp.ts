import { lsp } from './commands/lsp';
import { run } from './run';

run({ lsp: () => lsp });
