// What is written inside a server's strings.
import { replaceFix } from '../../../edits/change';
import { removeFix } from '../../../edits/json-edits';
import { stdio } from '../../../engine/examples';
import type { Report, Rule } from '../../../engine/rule';
import { credentialsIn, flagName, mask, quote } from '../../../secrets/credentials';
import { isExpanded, type Placeholder, placeholdersIn } from '../../../spec/placeholders';
import { urlFaults } from '../../../spec/server-entry';
import { isString, type JsonString, type Member, within } from '../../../syntax/json';
import { sortArguments } from '../bundled-paths';
import type { ServerSubject } from '../server-fields';

const valuesOf = (members: Member[]): JsonString[] =>
  members.map(({ value }) => value).filter(isString);

function reportLiteral(node: JsonString, placeholder: Placeholder, report: Report): void {
  const { text, portable, start, end } = placeholder;
  const at = within(node, start, end);
  if (portable) {
    report(
      at,
      `${mask(text)} is not expanded by portable clients, so the server does not get the path. Use ${portable}.`,
      { fixes: [replaceFix(`Change to ${portable}`, 'safe', at, portable)] },
    );
    return;
  }
  const { owner } = node;
  const inEnv = owner?.parent.owner?.name === 'env';
  report(
    at,
    `${mask(text)} reaches the server as this very text: only \${PLUGIN_ROOT} and \${PLUGIN_DATA} are expanded. Have the server ask for the value, or read it from a file in \${PLUGIN_DATA}.`,
    {
      fixes: [inEnv && text === node.value && removeFix(owner)],
    },
  );
}

export const credentialInPackage: Rule<ServerSubject> = {
  id: 'credential-in-package',
  severity: 'warning',
  summary: 'A key, token or password is written into mcp.json.',
  explanation:
    'Everyone who installs the plugin can read it, and the specification forbids it. Revoke it if it was ever shared. For your own runs use Set Secret in the editor, or --env and --header on the command line.',
  spec: 'Agent Plugins §7.2.1, §9.2',
  bad: stdio({ env: { DB_PASSWORD: 'correct-horse-7' } }),
  good: stdio({ env: { DB_PASSWORD_FILE: '${PLUGIN_DATA}/password' } }),
  check({ args, env, headers, url }, report) {
    for (const [index, node] of [
      ...args,
      ...valuesOf(env),
      ...valuesOf(headers),
      ...(url ? [url] : []),
    ].entries()) {
      const { owner } = node;
      const [found] = credentialsIn(owner?.name ?? flagName(args[index - 1]?.value), node.value);
      if (!found || (node === url && urlFaults(url.value).includes('user'))) continue;
      const named = owner && node !== url;
      report(
        within(node, ...found),
        `${named ? quote(owner.name) : `This ${owner ? 'URL' : 'argument'}`} seems to hold a credential, which everyone who installs the plugin can read. Remove and revoke it; for your own runs, use Set Secret.`,
        {
          fixes: [named && removeFix(owner)],
        },
      );
    }
  },
};

export const placeholderLiteral: Rule<ServerSubject> = {
  id: 'placeholder-literal',
  severity: 'warning',
  outranks: [credentialInPackage],
  summary: 'A placeholder will arrive unexpanded.',
  explanation:
    "Only ${PLUGIN_ROOT} and ${PLUGIN_DATA} are expanded, spelt exactly so, and only in args, env values and cwd. Host variables and other clients' placeholders stay as written, and so does anything in a URL or header. The format has no way to pass a secret: remote servers sign users in through their client.",
  spec: 'Agent Plugins §7.2.1, §9.2',
  bad: stdio({ env: { CACHE_DIR: '${CLAUDE_PLUGIN_DATA}' } }),
  good: stdio({ env: { CACHE_DIR: '${PLUGIN_DATA}' } }),
  check(subject, report) {
    const { env, cwd, url, headers } = subject;
    const { plain, shell } = sortArguments(subject);
    const defined = new Set(env.map(({ name }) => name));
    for (const node of [...plain, ...valuesOf(env), ...(cwd ? [cwd] : [])]) {
      for (const placeholder of placeholdersIn(node.value)) {
        // Some programs, such as mcp-remote, expand their own environment in their arguments.
        if (!isExpanded(placeholder) && !(!node.owner && defined.has(placeholder.name)))
          reportLiteral(node, placeholder, report);
      }
    }
    // A shell expands its own variables, but no portable client sets another client's.
    for (const node of shell) {
      const foreign = placeholdersIn(node.value).filter(
        ({ name, portable }) => portable && !name.startsWith('PLUGIN_') && !defined.has(name),
      );
      for (const placeholder of foreign) reportLiteral(node, placeholder, report);
    }
    const isAddress = url && !urlFaults(url.value).includes('not-absolute');
    for (const node of [...(isAddress ? [url] : []), ...valuesOf(headers)]) {
      for (const { text, start, end } of placeholdersIn(node.value)) {
        const remedy =
          node === url
            ? 'Write out the part that is public'
            : 'Remove the header unless its value is public';
        report(
          within(node, start, end),
          `${mask(text)} is sent as this very text: nothing is expanded in a URL or header. ${remedy}, and let users sign in through their client (OAuth).`,
          {
            fixes: [node !== url && node.owner && removeFix(node.owner)],
          },
        );
      }
    }
  },
};
