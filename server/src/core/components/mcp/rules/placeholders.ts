import { replaceFix } from '../../../edits/change';
import { removeFix } from '../../../edits/json-edits';
import { stdio } from '../../../engine/examples';
import type { Report, Rule } from '../../../engine/rule';
import { mask } from '../../../secrets/credentials';
import { isExpanded, type Placeholder, placeholdersIn } from '../../../spec/placeholders';
import { urlFaults } from '../../../spec/server-entry';
import { isString, type JsonString, type Member, within } from '../../../syntax/json';
import { sortArguments } from '../bundled-paths';
import type { ServerSubject } from '../server-fields';
import { credentialInPackage } from './credentials';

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
  const isWholeValue = text === node.value;
  report(
    at,
    `${mask(text)} reaches the server as this very text: only \${PLUGIN_ROOT} and \${PLUGIN_DATA} are expanded. Have the server ask for the value, or read it from a file in \${PLUGIN_DATA}.`,
    { fixes: [inEnv && isWholeValue && removeFix(owner)] },
  );
}

/** Placeholders in what a stdio server is started with. */
function reportInProcess(subject: ServerSubject, report: Report): void {
  const { env, cwd } = subject;
  const { plain, shell } = sortArguments(subject);
  const defined = new Set(env.map(({ name }) => name));
  const texts = [...plain, ...valuesOf(env)];
  if (cwd) texts.push(cwd);
  for (const node of texts) {
    const isArgument = !node.owner;
    for (const placeholder of placeholdersIn(node.value)) {
      if (isExpanded(placeholder)) continue;
      // Some programs, such as mcp-remote, expand their own environment in their arguments.
      if (isArgument && defined.has(placeholder.name)) continue;
      reportLiteral(node, placeholder, report);
    }
  }
  // A shell expands its own variables, but no portable client sets another client's.
  for (const node of shell) {
    for (const placeholder of placeholdersIn(node.value)) {
      const { name, portable } = placeholder;
      const isSet = name.startsWith('PLUGIN_') || defined.has(name);
      if (portable && !isSet) reportLiteral(node, placeholder, report);
    }
  }
}

const sentAsText = (text: string, remedy: string): string =>
  `${mask(text)} is sent as this very text: nothing is expanded in a URL or header. ${remedy}, and let users sign in through their client (OAuth).`;

/** Placeholders in what is sent to a remote server. */
function reportInRequest({ url, headers }: ServerSubject, report: Report): void {
  if (url && !urlFaults(url.value).includes('not-absolute')) {
    for (const { text, start, end } of placeholdersIn(url.value)) {
      report(within(url, start, end), sentAsText(text, 'Write out the part that is public'));
    }
  }
  for (const header of headers) {
    const { value } = header;
    if (!isString(value)) continue;
    for (const { text, start, end } of placeholdersIn(value.value)) {
      const message = sentAsText(text, 'Remove the header unless its value is public');
      report(within(value, start, end), message, { fixes: [removeFix(header)] });
    }
  }
}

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
    reportInProcess(subject, report);
    reportInRequest(subject, report);
  },
};
