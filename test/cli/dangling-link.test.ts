import { expect, it } from 'vitest';
import { folder, mcp, plugin, run, SKILL } from '../support/plugin';

it('predicts that a dangling SKILL.md costs Copilot CLI the plugin, and Codex the skill', () => {
  const web = { type: 'streamable-http', url: 'https://example.com/mcp' };
  const root = plugin({ ...mcp({ mcpServers: { web } }), [SKILL]: { link: 'gone.md' } });
  const args = ['check', '--format', 'json', '--client', 'copilot-cli', '--client', 'codex'];
  const [{ clients }] = JSON.parse(run(root, args).stdout).plugins;
  expect(clients['copilot-cli']).toMatchObject({ loads: false, skills: [], servers: [] });
  expect(clients.codex).toMatchObject({ loads: true, skills: [], servers: ['web'] });
});

it('says that Copilot CLI cannot copy a native plugin with such a link either', () => {
  const root = folder({
    '.claude-plugin/plugin.json': '{ "name": "notes" }',
    [SKILL]: { link: 'gone.md' },
  });
  const { stdout } = run(root, ['check', '--client', 'copilot-cli']);
  expect(stdout).toContain('installs the plugin only from a local catalog');
});
