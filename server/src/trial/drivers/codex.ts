// Codex's app server lists what is loaded and starts the servers, and needs no model for it.
import fs from 'node:fs';
import path from 'node:path';
import type { Driver, Installation, Offer, SeenPart, Sighting, Task } from '../driver';
import { type Sandbox, withSandbox } from '../sandbox/sandbox';
import { type Answer, optionalText, parsed, record, records, text } from './answers';
import { AppServer } from './codex-app-server';
import { idOf, type Installed, installEach, refusalIn } from './install';
import { folderOf, mentions, offerWithId, partOf } from './parts';
import { failed, type ServerState } from './server-states';
import { askVersion } from './version';

const SETTINGS = `check_for_update_on_startup = false
cli_auth_credentials_store = "file"
mcp_oauth_credentials_store = "file"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
`;

async function install(sandbox: Sandbox, offer: Offer): Promise<Installed> {
  const outcome = await sandbox.run('plugin', 'add', idOf(offer), '--json');
  if (!outcome.succeeded) return { refusal: refusalIn(outcome) };
  const what = 'the result of installing';
  return { path: text(record(parsed(outcome.output, what), what).installedPath, what) };
}

/** Codex offers some commands as skills. */
function skillOrCommand(skill: Answer, installations: Installation[]): SeenPart {
  const file = text(skill.path, "a skill's path");
  const plugin = offerWithId(installations, skill.pluginId);
  const said = { name: skill.name, path: file };
  const command = /^source-command-(.+)/.exec(folderOf(file))?.[1];
  if (command) return partOf('commands', command, plugin, said);
  return partOf('skills', folderOf(file), plugin, said);
}

function complaintsIn({ errors = [], warnings = [] }: Answer): string[] {
  return [errors, warnings].flat().map((each) => {
    if (typeof each === 'string') return each;
    const { path: file, message } = record(each, 'a load error');
    return `${text(file, 'a load error')}: ${text(message, 'a load error')}`;
  });
}

function stateOf(server: Answer): ServerState {
  if (server.serverInfo) return { status: 'connected' };
  const error = optionalText(server.toolsError, "a server's error");
  if (server.authStatus === 'notLoggedIn' || /Auth required/i.test(error ?? ''))
    return { status: 'needs-auth' };
  return failed(text(error, "a server's state"));
}

async function startedServers(
  server: AppServer,
  installations: Installation[],
): Promise<SeenPart[]> {
  const servers = await server.list('mcpServerStatus/list', {});
  return servers.map((each) => {
    const name = text(each.name, "a server's name");
    const plugin = offerWithId(installations, each.pluginId);
    return { ...partOf('servers', name, plugin, each), state: stateOf(each) };
  });
}

async function listedServers(sandbox: Sandbox, installations: Installation[]): Promise<SeenPart[]> {
  const { output } = await sandbox.run('mcp', 'list', '--json');
  return records(parsed(output, 'its servers'), 'its servers').map((each) => {
    // This list names no plugins, but a program's working folder shows whose it is.
    const { cwd } = record(each.transport, 'its servers');
    const owner = installations.find((one) => mentions(`${cwd}${path.sep}`, one));
    return partOf('servers', text(each.name, "a server's name"), owner?.offer.name, each);
  });
}

async function load(sandbox: Sandbox, task: Task): Promise<Sighting> {
  const { stage, home, work } = sandbox;
  fs.writeFileSync(path.join(home, '.codex', 'config.toml'), SETTINGS);
  stage.progress('installing');
  const installations = await installEach(
    task.offers,
    async (root) => refusalIn(await sandbox.run('plugin', 'marketplace', 'add', root)),
    (offer) => install(sandbox, offer),
  );

  stage.progress('listing what loaded');
  const server = await AppServer.open(sandbox);
  const ofSkills = await server.list('skills/list', { cwds: [work, ...(task.projects ?? [])] });
  const ofHooks = await server.list('hooks/list', { cwds: [work] });
  const complaints = [...new Set([...ofSkills, ...ofHooks].flatMap(complaintsIn))];
  for (const each of installations) each.errors = complaints.filter((one) => mentions(one, each));
  const skills = ofSkills
    .flatMap((each) => records(each.skills, 'its skills'))
    .map((skill) => skillOrCommand(skill, installations));
  const hooks = ofHooks
    .flatMap((each) => records(each.hooks, 'its hooks'))
    .map((hook) => {
      const event = text(hook.eventName, "a hook's event");
      return partOf('hooks', event, offerWithId(installations, hook.pluginId), hook);
    });

  if (task.startsServers) stage.progress('starting servers');
  const servers = task.startsServers
    ? await startedServers(server, installations)
    : await listedServers(sandbox, installations);
  return { installations, parts: [...skills, ...hooks, ...servers], untold: ['agents'] };
}

export const codex: Driver = {
  id: 'codex',
  command: 'codex',
  install: 'npm install -g @openai/codex',
  version: (stage) => askVersion(stage, {}),
  load: (stage, task) => withSandbox(stage, {}, (sandbox) => load(sandbox, task)),
};
