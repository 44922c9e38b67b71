// What stays the same in a message while its fault does.

/** A quoted value, whose digits matter, or a number that stands alone, with the noun that it counts. */
const QUOTE_OR_NUMBER =
  /("(?:[^"\\]|\\.)*")|(?<![\w./-])\d+(?:,\d{3})*(?![\w/-]|\.\w)(?: ([a-z]+?)s?\b)?/g;
const FIRST_SENTENCE = /^(?:"(?:[^"\\]|\\.)*"|[^"])*?\.(?= |$)/;

const withoutNumbers = (message: string): string =>
  message.replace(
    QUOTE_OR_NUMBER,
    (_, quoted?: string, noun?: string) => quoted ?? `# ${noun ?? ''}`,
  );

/** Gives a message without its counts and line numbers, and with the former name of all that was renamed. */
export function lastingWords(names: ReadonlyMap<string, string>): (message: string) => string {
  if (names.size === 0) return withoutNumbers;
  const longestFirst = [...names.keys(), ...names.values()].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(`(?<![\\w-])(?:${escaped.join('|')})(?![\\w-])`, 'g');
  return (message) => withoutNumbers(message.replace(pattern, (name) => names.get(name) ?? name));
}

/** The first sentence names the fault. The rest advises, and changes with the files around it. */
export const faultIn = (message: string): string => FIRST_SENTENCE.exec(message)?.[0] ?? message;
