import { mcp } from '../../../engine/examples';
import { FOR_CLIENTS, type Rule } from '../../../engine/rule';
import { firstCharacter } from '../byte-order-mark';
import type { JsonSubject } from '../subjects';

export const clientLinkedConfig: Rule<JsonSubject> = {
  ...FOR_CLIENTS,
  id: 'client-linked-config',
  summary: 'A client loses a file of servers or hooks that is a symbolic link.',
  explanation:
    'Links inside the plugin are allowed, but Codex does not copy them when it installs. If two clients are to share a file, let the one that Codex reads be the real one.',
  bad: { 'servers.json': mcp({})['mcp.json'] ?? '', 'mcp.json': { link: 'servers.json' } },
  good: mcp({}),
  check({ folder, document: { source } }, report) {
    if (!folder.isLinked(source.file)) return;
    report(
      firstCharacter(source),
      `${source.file} is reached through a symbolic link. Put the real file in the link's place.`,
    );
  },
};
