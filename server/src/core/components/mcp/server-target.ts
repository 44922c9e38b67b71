// What a server's entry starts or connects to, apart from how each client spells it.
import { placeholdersIn } from '../../spec/placeholders';
import { field, isString, type JsonNode, stringField } from '../../syntax/json';

/** These only keep npx from asking. */
const CONSENT_FLAGS = ['-y', '--yes'];

/** One client needs its root variable before a bundled path, and another a relative path. */
function fromRoot(word: string): string {
  let path = word.replaceAll('${/}', '/').replaceAll('${pathSeparator}', '/');
  for (const { text, portable } of placeholdersIn(word)) {
    if (portable === '${PLUGIN_ROOT}') path = path.replace(text, '.');
  }
  return path.replace(/(^|=)\.\//, '$1');
}

/** Equal for two entries of one server. Nothing for an entry that names no target. */
export function targetOf(entry: JsonNode): string | undefined {
  const command = stringField(entry, 'command');
  if (command) {
    const args = field(entry, 'args')?.items?.filter(isString) ?? [];
    const words = [command, ...args].map(({ value }) => fromRoot(value));
    return JSON.stringify(words.filter((word) => !CONSENT_FLAGS.includes(word)));
  }
  const url = stringField(entry, 'httpUrl') ?? stringField(entry, 'url');
  // A query often tells one server which client is calling.
  return url?.value.replace(/\/?(\?.*)?$/, '');
}
