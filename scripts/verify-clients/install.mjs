import { importSource } from '../import-source.mjs';
import { installOnce } from '../isolated.mjs';

export const { profileNamed } = await importSource('server/src/core/clients/profiles.ts');

/** The versions that the profiles describe. Returns their node_modules. */
export const installClients = () =>
  installOnce('clients', {
    '@openai/codex': profileNamed('codex').version,
    '@github/copilot': profileNamed('copilot-cli').version,
  });
