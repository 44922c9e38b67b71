import { revealPlugin } from './capabilities';
import { chooseTrustedRoot, saveForCopy } from './ready-to-copy';
import type { Origin, Services } from './services';

export async function connectAsInstalled(services: Services, origin: Origin): Promise<void> {
  const { engine, connector, reports } = services;
  const root = await chooseTrustedRoot(services, origin);
  if (root === undefined) return;
  await engine.ask('pluglens/requireRepository', { root });
  if (!(await saveForCopy(root))) return;
  await engine.ask('pluglens/rescan', {});
  await revealPlugin(services, root);
  // The working folder runs first, to have something to compare with.
  const allowed = await connector.connect(root, { ask: true, which: () => true });
  const plugin = await engine.ask('pluglens/plugin', { root });
  const servers = plugin?.servers.filter(({ entry }) => entry) ?? [];
  const isRunning = servers.some(({ name, live }) => live && allowed.includes(name));
  if (servers.length > 0 && !isRunning) return;
  await reports.show(root, 'As installed', await connector.connectAsInstalled(root));
}
