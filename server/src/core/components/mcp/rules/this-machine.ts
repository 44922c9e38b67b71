// Servers that count on something that only the author's machine has.
import { PROGRAM, remote, stdio } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/masking';
import { LOOPBACK_HOST } from '../../../spec/server-entry';
import { field, membersOf } from '../../../syntax/json';
import { join, parentOf } from '../../../text/paths';
import { textOf } from '../../../text/source';
import { runAtStart } from '../../common/imports/set-up';
import { ignoredByGit } from '../../common/rules/ignored-by-git';
import type { ServerSubject } from '../server-fields';

const STAYS_RUNNING = /\b(nohup|setsid|spawn|Popen|docker|daemon|serve|start)\b|\s&(?!&|>)/;

/** Another server or a starting hook names the port, or the hook may leave a program running. */
function mayBeStarted(subject: ServerSubject, port: string): boolean {
  const entries = membersOf(subject.object.owner?.parent).map(({ value }) => value);
  const programs = entries.filter((entry) => field(entry, 'command'));
  const hooks = runAtStart(subject).map(({ text }) => text);
  const namesPort = (text: string): boolean => port !== '' && text.includes(port);
  if ([...programs.map(textOf), ...hooks].some(namesPort)) return true;
  return hooks.some((text) => STAYS_RUNNING.test(text));
}

export const urlLoopback: Rule<ServerSubject> = {
  id: 'url-loopback',
  severity: 'info',
  summary: "A server's URL is on the user's own machine, and nothing in the plugin starts it.",
  explanation:
    'A client connects to a URL and starts nothing. That is right for an application that users run themselves, and wrong for a development server that was left in. It is not reported when another server names the port, or a hook may start it with the session.',
  spec: 'Agent Plugins §7.2.1',
  bad: remote({ url: 'http://localhost:3000/mcp' }),
  good: remote({}),
  check(subject, report) {
    const { url } = subject;
    if (!url || !URL.canParse(url.value)) return;
    const { hostname, host, port } = new URL(url.value);
    if (!LOOPBACK_HOST.test(hostname) || mayBeStarted(subject, port)) return;
    report(
      url,
      `Nothing in the plugin starts a server at ${quote(host)}, so it works only for users who run one. Tell them how, or use a public address or a stdio server.`,
    );
  },
};

const ENVIRONMENT = stdio({ command: './.venv/bin/python' });

export const commandInVirtualEnvironment: Rule<ServerSubject> = {
  id: 'command-in-virtual-environment',
  severity: 'warning',
  summary: "A server's command is in a Python virtual environment that was made on your machine.",
  explanation:
    'Such an environment links to your own Python, and git usually ignores it. Start the server with `uv run`, which makes an environment for each user.',
  spec: 'Agent Plugins §4.1',
  bad: { ...ENVIRONMENT, '.venv/pyvenv.cfg': '', '.venv/bin/python': PROGRAM },
  good: stdio({ command: 'uv', args: ['run', 'notes'] }),
  outranks: [ignoredByGit],
  check({ folder, command, references }, report) {
    for (const { at, target } of references((each) => each.at === command)) {
      const environment = parentOf(parentOf(target));
      if (folder.locate(join(environment, 'pyvenv.cfg')).kind !== 'file') continue;
      report(
        at,
        `${quote(target)} is in a virtual environment, which works only on the machine that made it. Start the server with uv run.`,
      );
    }
  },
};
