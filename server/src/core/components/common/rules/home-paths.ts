import { stdio } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/masking';
import { type JsonString, within } from '../../../syntax/json';
import { once } from '../../../text/once';
import type { LaunchSubject } from '../subjects';

/** A user's folder: at the start of a word, after a flag, in a list of paths, or in a file URL. */
const home = once(
  () =>
    /(?<=^|[\s"'=,;<>]|file:\/\/\/?|[/}][^\s:]{0,200}:)(?:\/home\/|\/Users\/|[A-Za-z]:[/\\]+[Uu]sers[/\\]+)([\p{L}\d_][\p{L}\d_.-]*)(?=$|[/\\\s"':;])/gu,
);
/** These are the same on every machine that has them. */
const NOBODY = /^(Shared|Public|Default|linuxbrew)$/;
/** The paths that these are given lie in a container, or on another machine. */
const RUNS_ELSEWHERE = /(^|[\s/\\])(docker|podman|nerdctl|kubectl|ssh)(\.exe)?(\s|$)/;
/** What stands before the user's side of a mount. */
const MOUNT = /(\s(-v|--volume|--env-file)[\s=]+["']?|\b(src|source)=)$/;

function homeIn(node: JsonString, commands: JsonString[]): RegExpExecArray | undefined {
  if (!/home|users/i.test(node.value)) return undefined;
  const earlier = commands.filter((each) => each.start < node.start || !commands.includes(node));
  return [...node.value.matchAll(home())].find(({ 1: user = '', index }) => {
    const before = [...earlier.map(({ value }) => value), node.value.slice(0, index)].join(' ');
    return !NOBODY.test(user) && (!RUNS_ELSEWHERE.test(before) || MOUNT.test(before));
  });
}

export const pathInHome: Rule<LaunchSubject> = {
  id: 'path-in-home',
  severity: 'warning',
  summary: "A server or hook names a path in one person's home folder.",
  explanation:
    "No other user has that folder. Put the file in the plugin and name it from the plugin's root, or keep it in the plugin's data folder. A path inside a container is not reported, nor is one that starts with ~ or a variable.",
  spec: 'Agent Plugins §4.1',
  bad: stdio({ args: ['/Users/ada/notes/server.js'] }),
  good: { ...stdio({ args: ['${PLUGIN_ROOT}/server.js'] }), 'server.js': '' },
  check({ commands, settings = [] }, report) {
    for (const node of [...commands, ...settings]) {
      const match = homeIn(node, commands);
      if (!match) continue;
      const { 0: home, index } = match;
      report(
        index === 0 ? node : within(node, index, index + home.length),
        `${quote(home)} is one person's home folder, so this path fails for everyone else. Name a file in the plugin, or in its data folder.`,
      );
    }
  },
};
