import { version } from '../../../package.json';
import { messageOf } from '../core/text/words';
import { print, warn } from './output';
import { type ExitCode, HELP, oneOf, splitAtDashes } from './usage';

type Command = (args: string[]) => ExitCode | Promise<ExitCode>;

/** Each command loads only its own code. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  check: async () => (await import('./commands/check')).check,
  snapshot: async () => (await import('./commands/snapshot')).snapshot,
  call: async () => (await import('./commands/call')).call,
  try: async () => (await import('./commands/try')).tryPlugin,
  new: async () => (await import('./commands/new')).create,
  add: async () => (await import('./commands/add')).add,
  migrate: async () => (await import('./commands/migrate')).migrate,
  sync: async () => (await import('./commands/sync')).sync,
  bump: async () => (await import('./commands/bump')).bump,
  diff: async () => (await import('./commands/diff')).diff,
  explain: async () => (await import('./commands/explain')).explain,
  lsp: async () => (await import('./commands/lsp')).lsp,
};

async function main([name, ...args]: string[]): Promise<ExitCode> {
  const [own] = splitAtDashes(args);
  const wantsHelp =
    name === 'help' || [name, ...own].some((arg) => arg === '--help' || arg === '-h');
  if (wantsHelp) {
    print(HELP);
    return 0;
  }
  if (name === '--version' || name === '-v') {
    print(`${version}\n`);
    return 0;
  }
  if (name === undefined) throw new Error(`Name a command.\n\n${HELP}`);
  const load = COMMANDS[oneOf('command', name, Object.keys(COMMANDS))];
  const command = await load?.();
  return command?.(args) ?? 2;
}

main(process.argv.slice(2)).then(
  (code) => {
    process.exitCode = code;
  },
  (error: unknown) => {
    warn(`pluglens: ${messageOf(error)}`);
    process.exitCode = 2;
  },
);
