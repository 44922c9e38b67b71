import { removeFix } from '../../../edits/json-edits';
import { stdio } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { credentialsIn, flagName } from '../../../secrets/find';
import { quote } from '../../../secrets/masking';
import { urlFaults } from '../../../spec/server-entry';
import { isString, type JsonString, within } from '../../../syntax/json';
import type { Spot } from '../../../text/source';
import type { ServerSubject } from '../server-fields';

function credentialIn(node: JsonString, name: string): Spot | undefined {
  const [found] = credentialsIn(name, node.value);
  return found && within(node, ...found);
}

const warning = (holder: string): string =>
  `${holder} seems to hold a credential, which everyone who installs the plugin can read. Remove and revoke it; for your own runs, use Set Secret.`;

export const credentialInPackage: Rule<ServerSubject> = {
  id: 'credential-in-package',
  severity: 'warning',
  summary: "A key, token or password is written into a server's entry.",
  explanation:
    'Everyone who installs the plugin can read it, and the specification forbids it. Revoke it if it was ever shared. For your own runs use Set Secret in the editor, or --env and --header on the command line.',
  spec: 'Agent Plugins §7.2.1, §9.2',
  bad: stdio({ env: { DB_PASSWORD: 'correct-horse-7' } }),
  good: stdio({ env: { DB_PASSWORD_FILE: '${PLUGIN_DATA}/password' } }),
  check({ args, env, headers, url }, report) {
    for (const [index, argument] of args.entries()) {
      const at = credentialIn(argument, flagName(args[index - 1]?.value));
      if (at) report(at, warning('This argument'));
    }
    for (const member of [...env, ...headers]) {
      if (!isString(member.value)) continue;
      const at = credentialIn(member.value, member.name);
      if (at) report(at, warning(quote(member.name)), { fixes: [removeFix(member)] });
    }
    // User information in a URL is an error of its own.
    if (url && !urlFaults(url.value).includes('user')) {
      const at = credentialIn(url, 'url');
      if (at) report(at, warning('This URL'));
    }
  },
};
