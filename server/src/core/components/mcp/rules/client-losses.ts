// Valid input that some client loses. A profile says which client, and what happens there.
import { editFix } from '../../../edits/change';
import { addAt, asWritten, removeFix } from '../../../edits/json-edits';
import { json, manifest, remote, skill, skillText, stdio } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { CODEX_NAMESPACE } from '../../../formats/agent-plugins/namespaces';
import type { PackageSubject } from '../../../formats/agent-plugins/rules/unread';
import { obstacleOf, toClaude } from '../../../formats/native/translate';
import { quote } from '../../../secrets/credentials';
import type { ServerEntry } from '../../../spec/server-entry';
import { valueSpot } from '../../../syntax/frontmatter';
import { field, headOf, isString, valueOf, within } from '../../../syntax/json';
import { figure } from '../../../text/words';
import type { ServerSubject, SkillSubject } from '../../common/subjects';
import { addServers } from '../add-servers';

const FOR_CLIENTS = { severity: 'warning', latent: true, spec: 'Observed in clients' } as const;

export const clientSse: Rule<ServerSubject> = {
  ...FOR_CLIENTS,
  id: 'client-sse',
  summary: 'A client does not support the sse transport.',
  explanation:
    'Support for sse is optional, and Codex drops such servers. Most servers also have a streamable-http address.',
  bad: remote({ type: 'sse', url: 'https://example.com/sse' }),
  good: remote({}),
  check({ object }, report) {
    const type = field(object, 'type');
    if (type?.value === 'sse')
      report(
        type,
        "Not every client supports sse. Use the server's streamable-http address if it has one.",
      );
  },
};

export const clientAuthorizationHeader: Rule<ServerSubject> = {
  ...FOR_CLIENTS,
  id: 'client-authorization-header',
  summary: 'A client drops a configured Authorization header.',
  explanation:
    'Headers that a client generates take precedence, and Codex never sends a configured Authorization header.',
  bad: remote({ headers: { Authorization: 'public' } }),
  good: remote({}),
  check({ headers }, report) {
    const header = headers.find(({ name }) => name.toLowerCase() === 'authorization');
    if (header)
      report(
        header.key,
        'Not every client sends this header. Let users sign in through their client (OAuth).',
        { fixes: [removeFix(header)] },
      );
  },
};

export const clientDataPlaceholder: Rule<ServerSubject> = {
  ...FOR_CLIENTS,
  id: 'client-data-placeholder',
  summary: 'A client may not expand ${PLUGIN_DATA}.',
  explanation:
    "VS Code's plugin parser expands ${PLUGIN_ROOT} only. Whether a later layer expands the other is not known.",
  bad: stdio({ args: ['--cache', '${PLUGIN_DATA}'] }),
  good: stdio({}),
  check({ args, env, cwd }, report) {
    for (const node of [...args, ...env.map(({ value }) => value), cwd].filter(isString)) {
      const at = node.value.indexOf('${PLUGIN_DATA}');
      if (at >= 0)
        report(
          within(node, at, at + '${PLUGIN_DATA}'.length),
          'Not every client expands ${PLUGIN_DATA}. Let the server cope with getting it as plain text.',
        );
    }
  },
};

/** `claudeServers` are the ids that Claude Code finds in its own files. */
export const clientNativeServer: Rule<ServerSubject & { claudeServers: ReadonlySet<string> }> = {
  ...FOR_CLIENTS,
  id: 'client-native-server',
  summary: 'A server is missing from the native file that a client reads instead.',
  explanation:
    'Claude Code does not read mcp.json. It finds a server only in .mcp.json or its own manifest.',
  bad: remote({}),
  good: {
    ...remote({}),
    '.mcp.json': json({ mcpServers: { notes: { type: 'http', url: 'https://example.com/mcp' } } }),
  },
  check({ folder, id, object, shape, transport, claudeServers }, report) {
    if (claudeServers.has(id)) return;
    const entry =
      shape.length === 0 && transport && field(object, 'type')?.value === transport
        ? (valueOf(object) as ServerEntry)
        : undefined;
    const native = entry && !obstacleOf(entry) ? toClaude(entry) : undefined;
    const added = native && addServers(folder, { [id]: native }, '.mcp.json');
    report(headOf(object), `${quote(id)} is not in .mcp.json. Add it there too.`, {
      fixes: [added && { title: 'Add it to .mcp.json', safety: 'unsafe', changes: [added] }],
    });
  },
};

const CODEX_SKILL_BYTES = 8000;

export const clientLongSkill: Rule<SkillSubject> = {
  ...FOR_CLIENTS,
  id: 'client-long-skill',
  summary: 'A client cuts a long SKILL.md short.',
  explanation:
    "Codex gives the model only the first 8,000 bytes of a portable plugin's SKILL.md. The finding is on the line where the cut falls.",
  bad: skill(undefined, 'Check the totals twice.\n'.repeat(340)),
  good: skill(),
  check({ source }, report) {
    const bytes = Buffer.byteLength(source.text);
    if (bytes <= CODEX_SKILL_BYTES) return;
    const { read } = new TextEncoder().encodeInto(source.text, new Uint8Array(CODEX_SKILL_BYTES));
    report(
      source.lineAt(read),
      `The file has ${figure(bytes)} bytes, and passes ${figure(CODEX_SKILL_BYTES)} on this line. Move the rest into linked files.`,
    );
  },
};

export const clientLinkedSkill: Rule<SkillSubject> = {
  ...FOR_CLIENTS,
  id: 'client-linked-skill',
  summary: 'A client loses a skill that is a symbolic link.',
  explanation:
    'Links inside the plugin are allowed, but Codex does not copy them when it installs.',
  bad: { 'lib/report/SKILL.md': skillText(), 'skills/report': { link: '../lib/report' } },
  good: skill(),
  check({ folder, source, frontmatter }, report) {
    const place = folder.locate(source.file);
    if (place.kind === 'file' && place.linked)
      report(
        frontmatter.opening,
        "This skill is reached through a symbolic link. Put the real files in the link's place.",
      );
  },
};

export const clientDescriptionUnits: Rule<SkillSubject> = {
  ...FOR_CLIENTS,
  id: 'client-description-units',
  summary: 'A client counts a description as too long.',
  explanation:
    'The limit is 1,024 characters, but Copilot CLI counts UTF-16 units, so most emoji count twice.',
  bad: skill(`name: report\ndescription: Use when ${'🧾'.repeat(510)}`),
  good: skill(),
  check({ fields }, report) {
    const description = fields.get('description');
    const text = description?.value.text ?? '';
    if (description && text.length > 1024 && [...text].length <= 1024)
      report(
        valueSpot(description),
        `The description has ${figure(text.length)} UTF-16 units. Shorten it to 1,024.`,
      );
  },
};

export const clientNativeHooks: Rule<PackageSubject> = {
  ...FOR_CLIENTS,
  id: 'client-native-hooks',
  summary: 'A client stops reading the hooks in its native manifest.',
  explanation: `Once a root plugin.json exists, Codex reads hooks from extensions["${CODEX_NAMESPACE}"] only.`,
  bad: { '.codex-plugin/plugin.json': json({ name: 'notes', hooks: './hooks.json' }) },
  good: manifest({ extensions: { [CODEX_NAMESPACE]: { hooks: './hooks.json' } } }),
  check({ manifest: portable, natives }, report) {
    const hooks = field(natives.find(({ client }) => client === 'codex')?.object, 'hooks');
    const added =
      portable &&
      hooks &&
      addAt(portable, ['extensions', CODEX_NAMESPACE, 'hooks'], asWritten(hooks));
    if (!portable || !hooks || !added) return;
    report(
      headOf(hooks),
      `These hooks are not named in plugin.json. Repeat them under "extensions", "${CODEX_NAMESPACE}".`,
      {
        fixes: [editFix('Repeat the hooks in plugin.json', 'unsafe', portable.source, [added])],
      },
    );
  },
};
