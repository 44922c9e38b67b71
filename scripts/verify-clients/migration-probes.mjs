// Native plugins to migrate. Each part is named "<kind>-of-<plugin>", so that any listing shows whose it is.
const json = (value) => JSON.stringify(value, null, 2);
const markdown = (name, body = 'Read the invoices.') =>
  `---\nname: ${name}\ndescription: Sums up invoices. Use when asked for a report.\n---\n\n${body}\n`;

const CLAUDE = '.claude-plugin/plugin.json';
const CODEX = '.codex-plugin/plugin.json';
const LOCAL = { command: 'true' };
/** Nothing listens there. */
const LOOPBACK = 'http://127.0.0.1:9/mcp';

const skill = (folder, name) => ({ [`${folder}/${name}/SKILL.md`]: markdown(name) });
const servers = (mcpServers) => json({ mcpServers });

/** A hook that runs a script, so that it leaves its mark only while its path is right. */
function hook(file, folder, n) {
  const command = `"\${CLAUDE_PLUGIN_ROOT}/${folder}/hook-of-${n}.sh"`;
  return {
    [file]: json({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } }),
    [`${folder}/hook-of-${n}.sh`]: { program: `#!/bin/sh\ntouch "$HOME/ran/hook-of-${n}"\n` },
  };
}

const everything = (manifest) => (n) => ({
  [manifest]: json({ name: n }),
  ...skill('skills', `skill-of-${n}`),
  ...skill('skills/team', `deep-of-${n}`),
  ...hook('hooks/hooks.json', `skills/team/deep-of-${n}`, n),
  [`agents/agent-of-${n}.md`]: markdown(`agent-of-${n}`),
  [`commands/command-of-${n}.md`]: markdown(`command-of-${n}`, 'Sum up $ARGUMENTS.'),
  '.mcp.json': servers({ [`server-of-${n}`]: LOCAL }),
});

const withServer = (manifest, entry) => (n) => ({
  ...everything(manifest)(n),
  '.mcp.json': servers({ [`server-of-${n}`]: LOCAL, [`odd-of-${n}`]: entry }),
});

export const MIGRATION_PROBES = {
  claude: everything(CLAUDE),
  codex: everything(CODEX),
  cursor: everything('.cursor-plugin/plugin.json'),
  github: everything('.github/plugin/plugin.json'),
  dotted: everything('.plugin/plugin.json'),
  rooted: everything('plugin.json'),
  declared: (n) => ({
    [CLAUDE]: json({
      name: n,
      skills: './custom',
      agents: [`./bots/agent-of-${n}.md`],
      hooks: './config/hooks.json',
      mcpServers: { [`server-of-${n}`]: LOCAL },
    }),
    ...skill('custom', `skill-of-${n}`),
    ...hook('config/hooks.json', `custom/skill-of-${n}`, n),
    [`bots/agent-of-${n}.md`]: markdown(`agent-of-${n}`),
  }),
  single: (n) => ({
    [CLAUDE]: json({ name: n }),
    'SKILL.md': markdown(`skill-of-${n}`),
    ...hook('hooks/hooks.json', 'scripts', n),
  }),
  tucked: (n) => ({
    'plugin.json': json({ name: n }),
    '.github/mcp.json': servers({ [`server-of-${n}`]: LOCAL }),
    ...hook('hooks.json', 'scripts', n),
  }),
  keyed: withServer('plugin.json', { ...LOCAL, env: { API_KEY: '${API_KEY}' } }),
  bearer: withServer(CODEX, { url: LOOPBACK, bearer_token_env_var: 'TOKEN' }),
  sse: withServer(CLAUDE, { type: 'sse', url: LOOPBACK }),
  plain: (n) => ({
    [CLAUDE]: json({ name: n }),
    [`commands/command-of-${n}.md`]: markdown(`command-of-${n}`),
  }),
  nested: (n) => ({
    [CLAUDE]: json({ name: n }),
    ...skill('skills', `skill-of-${n}`),
    ...skill(`skills/skill-of-${n}`, `inner-of-${n}`),
  }),
};
