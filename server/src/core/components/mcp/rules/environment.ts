import { changeTo, removeFix } from '../../../edits/json-edits';
import { stdio } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import type { Folder } from '../../../files/folder';
import { quote } from '../../../secrets/masking';
import { translate } from '../../../spec/placeholders';
import { RESERVED_VARIABLES, splitCwd } from '../../../spec/server-entry';
import { climbsOutAnywhere } from '../../../text/paths';
import { asPluginPath } from '../command-paths';
import type { ServerSubject } from '../server-fields';

function isSoundCwd(folder: Folder, cwd: string): boolean {
  const parts = splitCwd(cwd);
  if (!parts) return false;
  if (parts.base === 'root') return !folder.leadsOutside(parts.path);
  return !climbsOutAnywhere(parts.path);
}

export const cwdInvalid: Rule<ServerSubject, 'outside' | 'form'> = {
  id: 'cwd-invalid',
  severity: 'error',
  summary: 'cwd is not inside the plugin or its data folder.',
  explanation:
    'cwd begins with ./, ${PLUGIN_ROOT} or ${PLUGIN_DATA}, and stays inside that folder. A lone "." is not allowed; leave cwd out to start in the root.',
  spec: 'Agent Plugins §7.2.1',
  bad: stdio({ cwd: '.' }),
  good: stdio({ cwd: './' }),
  check({ folder, cwd, cost }, report) {
    if (!cwd || isSoundCwd(folder, cwd.value)) return;
    const base = splitCwd(cwd.value)?.base;
    if (base) {
      const home = base === 'root' ? 'the plugin' : 'the data folder';
      report(
        cwd,
        `${quote(cwd.value)} leads outside ${home}, so ${cost}. Choose a folder inside it.`,
        { kind: 'outside' },
      );
      return;
    }
    const candidates = [translate(cwd.value), asPluginPath(folder, cwd.value)];
    const meant = candidates.find((value) => value !== undefined && isSoundCwd(folder, value));
    const fault = 'does not start with ./, ${PLUGIN_ROOT} or ${PLUGIN_DATA}';
    const remedy = meant ? `Use ${quote(meant)}.` : 'Choose a folder inside one of them.';
    report(cwd, `${quote(cwd.value)} ${fault}, so ${cost}. ${remedy}`, {
      kind: 'form',
      fixes: [meant !== undefined && changeTo(cwd, meant, 'unsafe')],
    });
  },
};

export const envReserved: Rule<ServerSubject> = {
  id: 'env-reserved',
  severity: 'error',
  summary: 'env sets PLUGIN_ROOT or PLUGIN_DATA.',
  explanation:
    'The client sets both variables for every server, and refuses an entry that names them.',
  spec: 'Agent Plugins §9.2',
  bad: stdio({ env: { PLUGIN_DATA: '${PLUGIN_DATA}' } }),
  good: stdio({ env: { CACHE_DIR: '${PLUGIN_DATA}' } }),
  check({ env, cost }, report) {
    for (const member of env) {
      if (!RESERVED_VARIABLES.includes(member.name)) continue;
      report(
        member.key,
        `${member.name} is set by the client alone, so ${cost}. Remove it; the server gets it anyway.`,
        { fixes: [removeFix(member)] },
      );
    }
  },
};
