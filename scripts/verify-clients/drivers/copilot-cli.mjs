// Copilot CLI has no command that lists agents or hooks, but the server behind its SDK lists them.
import { createMessageConnection, ResponseError } from 'vscode-languageserver/node';
import { folderOf, installEach, partOf, programIn, standInModel, stemOf } from './program.mjs';

const copilotIn = async (home, file) =>
  programIn(home, file, {
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_PROVIDER_BASE_URL: `${await standInModel()}/v1`,
    COPILOT_MODEL: 'stand-in',
  });

async function withServer(copilot, work) {
  const child = copilot.start(['--headless', '--stdio']);
  const connection = createMessageConnection(child.stdout, child.stdin);
  connection.onClose(() => connection.dispose());
  connection.listen();
  const result = await work((method, params) => connection.sendRequest(method, params));
  child.stdin.end();
  return result;
}

async function succeeds(request) {
  try {
    await request;
    return true;
  } catch (error) {
    if (error instanceof ResponseError) return false;
    throw error;
  }
}

/** Copilot CLI offers commands as skills. */
function skillOrCommand({ name, path }) {
  if (path.endsWith('/SKILL.md')) return partOf('skills', folderOf(path), { name, path });
  return partOf('commands', stemOf(path), { name, path });
}

async function listParts(ask, home, projects) {
  const projectPaths = [home, ...projects];
  const { skills } = await ask('skills.discover', { projectPaths });
  const { agents } = await ask('agents.discover', { projectPaths });
  const { hooks } = await ask('hooks.discover', { projectPaths: [home] });
  const { servers } = await ask('mcp.discover', {});
  return [
    ...skills.map(skillOrCommand),
    ...agents
      .filter(({ path }) => path)
      .map(({ name, path }) => partOf('agents', stemOf(path), { name, path })),
    ...hooks.map((each) => partOf('hooks', each.hookType, each)),
    ...servers.map((each) => partOf('servers', each.name, each)),
  ];
}

export async function load(file, home, plugins, projects = []) {
  const copilot = await copilotIn(home, file);
  const installed = await withServer(copilot, (ask) =>
    installEach(
      plugins,
      (source) => succeeds(ask('plugins.marketplaces.add', { source })),
      (id, { folder }) => succeeds(ask('plugins.install', { source: folder ?? id })),
    ),
  );
  return {
    installed,
    parts: await withServer(copilot, (ask) => listParts(ask, home, projects)),
  };
}

/** Starts a session, which runs the installed hooks. */
export async function runSession(file, home) {
  const copilot = await copilotIn(home, file);
  await copilot.run('-p', 'hi');
}
