// The real clients, in the versions that the profiles describe.
import path from 'node:path';
import { importSource } from '../import-source.mjs';
import { installOnce } from '../isolated.mjs';
import * as claudeCode from './drivers/claude-code.mjs';
import * as codex from './drivers/codex.mjs';
import * as copilotCli from './drivers/copilot-cli.mjs';

const { profileNamed } = await importSource('server/src/core/clients/profiles.ts');

const CLIENTS = [
  {
    id: 'claude-code',
    driver: claudeCode,
    npm: '@anthropic-ai/claude-code',
    cache: 'claude-code',
    file: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  },
  { id: 'codex', driver: codex, npm: '@openai/codex', cache: 'clients', file: '.bin/codex' },
  {
    id: 'copilot-cli',
    driver: copilotCli,
    npm: '@github/copilot',
    cache: 'clients',
    file: '.bin/copilot',
  },
];

/**
 * Fetches the clients. Each one's `load(home, plugins, projects)` installs plugins, given as
 * `{ root, catalog, name }`, and returns the ones `installed` and all the `parts` that it lists.
 */
export function installClients() {
  return CLIENTS.map(({ id, driver, npm, cache, file }) => {
    const { name, version } = profileNamed(id);
    const program = path.join(installOnce(cache, { [npm]: version }), file);
    return { id, name, version, program, load: (...args) => driver.load(program, ...args) };
  });
}
