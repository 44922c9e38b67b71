import { folder, json, skillText } from './plugin';

export const CATALOG = '.claude-plugin/marketplace.json';
export const CLAUDE = 'plugins/notes/.claude-plugin/plugin.json';
export const HOOKS = 'plugins/notes/hooks/hooks.json';

export const catalog = (...plugins) => json({ name: 'acme', owner: { name: 'Acme' }, plugins });

export const hooks = (event) => {
  const hook = { type: 'command', command: 'node "${CLAUDE_PLUGIN_ROOT}/hooks/start.js"' };
  return json({ hooks: { [event]: [{ hooks: [hook] }] } });
};

/** A catalog with one Claude Code plugin that has a part of each kind. */
export const repository = (files = {}) =>
  folder({
    [CATALOG]: catalog({ name: 'notes', source: './plugins/notes' }),
    [CLAUDE]: json({ name: 'notes', version: '1.0.0', description: 'Keeps notes.' }),
    [HOOKS]: hooks('SessionStart'),
    'plugins/notes/hooks/start.js': '',
    'plugins/notes/skills/report/SKILL.md': skillText(),
    'plugins/notes/agents/auditor.md':
      '---\nname: auditor\ndescription: Audits the notes.\n---\nAudit.\n',
    'plugins/notes/commands/tidy.md': '---\ndescription: Tidies the notes.\n---\nTidy.\n',
    ...files,
  });
