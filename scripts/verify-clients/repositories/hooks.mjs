// Hooks that a real client loses. Each plugin also has a sound hook, which shows how far the loss goes.
const MANIFESTS = {
  'claude-code': '.claude-plugin/plugin.json',
  codex: '.codex-plugin/plugin.json',
  'copilot-cli': '.plugin/plugin.json',
};
const ALL = Object.keys(MANIFESTS);
const GROUPED = ['claude-code', 'codex'];
const FILE = 'hooks/hooks.json';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const handler = (fields) => ({ type: 'command', command: 'true', ...fields });
const groups = (fields) => [{ hooks: [handler(fields)] }];
const SOUND = { UserPromptSubmit: groups() };
const beside = (events, more) => json({ hooks: { ...events, ...SOUND }, ...more });
const starting = (fields) => beside({ SessionStart: groups(fields) });

/** One probe for each client, with that client's own manifest. */
function probes(title, rule, clients, text, file = FILE) {
  return clients.map((client) => ({
    title: `${title} (${client})`,
    rule,
    clients: [client],
    files: {
      [`plugins/notes/${MANIFESTS[client]}`]: json({ name: 'notes', version: '1.0.0' }),
      [`plugins/notes/${file}`]: text,
    },
  }));
}

export default [
  ...probes('hooks with a comment', 'json-syntax', ALL, `// Hooks\n${beside()}`),
  ...probes('hooks without the wrapper', 'hooks-wrapper', ALL, json(SOUND)),
  ...probes('hooks in the root', 'hooks-misplaced', GROUPED, beside(), 'hooks.json'),
  ...probes('hooks of version 2', 'hooks-version', ['copilot-cli'], beside({}, { version: 2 })),
  ...probes('hooks with a version', 'field-unknown', ['codex'], beside({}, { version: 1 })),
  ...probes('a misspelt event', 'hook-event-misspelt', ALL, beside({ SesionStart: groups() })),
  ...probes(
    'a hook without a group',
    'hook-group-missing',
    GROUPED,
    beside({ SessionStart: [handler()] }),
  ),
  ...probes(
    'a guard without a group',
    'hook-group-missing',
    ['claude-code'],
    beside({ PreToolUse: [handler()] }),
  ),
  ...probes('a misspelt type of hook', 'hook-type', ALL, starting({ type: 'comand' })),
  ...probes(
    'a prompt hook',
    'hook-type-skipped',
    ['codex'],
    starting({ type: 'prompt', prompt: 'Done?' }),
  ),
  ...probes('a timeout as text', 'hook-timeout', ALL, starting({ timeout: '5' })),
];
