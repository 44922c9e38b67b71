// A server's entry as the consent question shows it.
import { flagName, mask } from '../../core/secrets/credentials';
import type { ServerEntry } from '../../core/spec/server-entry';
import { inert } from '../../core/text/words';

const show = (name: string, value: string): string =>
  inert(JSON.stringify(mask(value, 'command', name)));

function pairs(label: string, record: Record<string, string> = {}): string[] {
  return Object.entries(record).map(
    ([name, value]) => `${label} ${show('', name)}: ${show(name, value)}`,
  );
}

/** Everything that would run, uncut. */
export function shownEntry(entry: ServerEntry): string[] {
  if (entry.type !== 'stdio')
    return [`url: ${show('', entry.url)}`, ...pairs('header', entry.headers)];
  const args = (entry.args ?? []).map((arg, index, all) => show(flagName(all[index - 1]), arg));
  return [
    `command: ${show('', entry.command)}`,
    ...(args.length > 0 ? [`args: ${args.join(' ')}`] : []),
    ...pairs('env', entry.env),
    `cwd: ${show('', entry.cwd ?? '${PLUGIN_ROOT}')}`,
  ];
}
