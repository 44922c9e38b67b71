import { folderOf, installEach, jsonLines, partOf, programIn, sendLine } from './program.mjs';

/** The answer of Codex's app server to a request for a list. */
async function askAppServer(codex, method, cwds) {
  const child = codex.start(['app-server']);
  const clientInfo = { name: 'pluglens', version: '0' };
  sendLine(child, { id: 1, method: 'initialize', params: { clientInfo } });
  for await (const { id, result } of jsonLines(child)) {
    if (id === 1) {
      sendLine(child, { method: 'initialized' });
      sendLine(child, { id: 2, method, params: { cwds } });
    }
    if (id !== 2) continue;
    child.stdin.end();
    return result.data;
  }
  throw new Error(`Codex did not answer ${method}.`);
}

/** Codex offers some commands as skills. */
function skillOrCommand({ name, path }) {
  const command = /^source-command-(.+)/.exec(folderOf(path))?.[1];
  if (command) return partOf('commands', command, { name, path });
  return partOf('skills', folderOf(path), { name, path });
}

export async function load(file, home, plugins, projects = []) {
  const codex = programIn(home, file);
  const succeeds = async (...args) => (await codex.run('plugin', ...args)).succeeded;
  const installed = await installEach(
    plugins,
    (root) => succeeds('marketplace', 'add', root),
    (id) => succeeds('add', id),
  );
  const skills = await askAppServer(codex, 'skills/list', [home, ...projects]);
  const hooks = await askAppServer(codex, 'hooks/list', [home]);
  const servers = JSON.parse((await codex.run('mcp', 'list', '--json')).stdout);
  return {
    installed,
    parts: [
      ...skills.flatMap((each) => each.skills).map(skillOrCommand),
      ...hooks.flatMap((each) => each.hooks).map((each) => partOf('hooks', each.eventName, each)),
      ...servers.map((each) => partOf('servers', each.name, each)),
    ],
  };
}
