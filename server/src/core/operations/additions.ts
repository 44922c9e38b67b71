// Where a new skill or server goes. Outside an Agent Plugin that depends on the manifest, so each place is tried.
import type { Change } from '../edits/change';
import { Draft } from '../edits/draft';
import { PluginCheck } from '../engine/check';
import type { Scope } from '../engine/finding';
import type { Part } from '../engine/verdict';
import { addServers } from '../formats/agent-plugins/add-servers';
import { toClaude } from '../formats/native/translate';
import { SKILLS_FOLDER } from '../spec/agent-skills';
import { parentOf } from '../text/paths';
import { newServer, newSkill, parseServer } from './scaffold';

/** A name that no plugin has taken. */
export const TRIAL_NAME = 'pluglens-trial';

const SHARED_SERVER_FILE = '.mcp.json';
/** The formats that take a server as Claude Code writes it. */
const SHARING_FORMATS = ['claude-code', 'codex', 'copilot'];

const partsOf = (check: PluginCheck, scope: Scope): Part[] =>
  check.parts().filter((part) => part.scope === scope);

/** The part that a change adds, if the folder's own format comes upon it. */
function partAfter(
  { files, site }: PluginCheck,
  change: Change,
  scope: Scope,
  name: string,
): Part | undefined {
  const draft = new Draft(files);
  draft.apply([change]);
  return partsOf(new PluginCheck(draft, site), scope).find((part) => part.name === name);
}

const faultOf = ({ findings }: Part): string | undefined =>
  findings.find(({ severity, latent }) => severity !== 'info' && !latent)?.message;

/** The folder from which a new skill loads. It throws a message for the author when there is none. */
export function folderForSkills(check: PluginCheck): string {
  const { format } = check;
  if (format.kind === 'portable') return SKILLS_FOLDER;
  const { folder } = check.context();
  const inUse = partsOf(check, 'skill').map(({ file }) => parentOf(parentOf(file)));
  const homes = [...new Set([...inUse, SKILLS_FOLDER])].filter((home) => home !== '');
  for (const home of homes) {
    const change = newSkill(folder, TRIAL_NAME, 'Tries a folder.', home);
    const skill = partAfter(check, change, 'skill', TRIAL_NAME);
    if (skill && faultOf(skill) === undefined) return home;
  }
  if (format.kind === 'skills')
    throw new Error('This folder is one skill. "Migrate to Agent Plugin" makes room for more.');
  throw new Error(
    `${format.name} would not find a new skill here. Name a folder of skills under "skills" in the manifest or the catalog entry first.`,
  );
}

function nativeAddition(check: PluginCheck, id: string, pasted: string): Change {
  const { folder, format } = check.context();
  if (!SHARING_FORMATS.includes(format.id))
    throw new Error(
      `Pluglens does not write servers for ${format.name}. Add this one by hand, or migrate first.`,
    );
  const entry = toClaude(folder, parseServer(folder, pasted).entry);
  if (!entry) throw new Error(`This server has no form that ${format.name} reads.`);
  const inUse = partsOf(check, 'server').map(({ file }) => file);
  for (const file of new Set([...inUse, SHARED_SERVER_FILE])) {
    const change = addServers(folder, { [id]: entry }, file);
    const server = change && partAfter(check, change, 'server', id);
    if (!server) continue;
    const fault = faultOf(server);
    if (fault !== undefined) throw new Error(`This server has to be added by hand. ${fault}`);
    return change;
  }
  throw new Error(
    `There is no "mcpServers" object that ${format.name} reads and that can take this server. Add it by hand.`,
  );
}

/** The change that adds a pasted server. It throws a message for the author when it would not load. */
export function serverAddition(check: PluginCheck, id: string, pasted: string): Change {
  if (check.format.kind === 'portable') return newServer(check.context().folder, id, pasted);
  return nativeAddition(check, id, pasted);
}
