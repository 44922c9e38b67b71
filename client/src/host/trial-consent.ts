// The question before a real client runs a plugin. Its answer is never remembered.
import type { PluginView, PreparedTrial } from '../../../server/src/protocol';
import { count, line } from '../text';
import { askInPages } from './ask-in-pages';

/** Variables by server. */
export type Passed = Record<string, Record<string, string>>;

const TRY = 'Try';
const WITH_SECRETS = 'Try with My Secrets';

const block = (title: string, lines: string[]): string =>
  [title, ...lines.map((text) => `\u2003${text}`)].join('\n');

function effectOf({ servers, hooks }: PreparedTrial): string {
  const deeds: string[] = [];
  if (servers.length > 0) deeds.push(`starts ${count(servers.length, 'server')}`);
  if (hooks.length > 0) deeds.push(`may run ${count(hooks.length, 'hook')}`);
  if (deeds.length === 0) return 'Pluglens finds no server and no hook for a client to run.';
  return `It ${deeds.join(' and ')}, with your permissions.`;
}

function secretsParagraph(secrets: Passed): string {
  const lines = Object.entries(secrets).map(
    ([server, values]) => `${line(server)}: ${Object.keys(values).join(', ')}`,
  );
  const title = `"${WITH_SECRETS}" gives these to the client, whose other servers and hooks may read them too:`;
  return block(title, lines);
}

/** The secrets to pass on, or nothing when the answer is no. */
export async function askToTry(
  { name, root }: PluginView,
  clients: string[],
  trial: PreparedTrial,
  secrets: Passed,
): Promise<Passed | undefined> {
  const { servers, hooks } = trial;
  const paragraphs = [
    `This installs a copy of ${line(root, Infinity)} into a scratch home, without your own client settings. ${effectOf(trial)}`,
    ...servers.map((server) => block(`Server ${server.name}`, server.shown)),
    ...hooks.map((hook) => block(`Hook ${hook.event}`, [hook.shown])),
  ];
  const buttons = [TRY];
  if (Object.keys(secrets).length > 0) {
    paragraphs.push(secretsParagraph(secrets));
    buttons.push(WITH_SECRETS);
  }
  const question = `Try ${line(name)} in ${new Intl.ListFormat('en-GB').format(clients)}?`;
  const answer = await askInPages(question, paragraphs, buttons);
  if (!answer) return undefined;
  return answer === WITH_SECRETS ? secrets : {};
}
