import { shorten } from '../text/words';

/** Formats that issuers give their keys, so that they can be told anywhere. */
const ISSUED = new RegExp(
  '(?<![\\w-])(?:' +
    [
      'gh[pousr]_[A-Za-z0-9]{30,}',
      'github_pat_\\w{30,}',
      'glpat-[\\w-]{20,}',
      'npm_[A-Za-z0-9]{30,}',
      'hf_[A-Za-z0-9]{30,}',
      'sk-(?=[\\w-]{0,99}\\d)[\\w-]{20,}',
      '[sr]k_(?:live|test)_[A-Za-z0-9]{16,}',
      'xox[abeprs]-[A-Za-z0-9-]{10,}',
      'A[KS]IA[A-Z0-9]{16}',
      'AIza[\\w-]{35}',
      'eyJ[\\w-]{8,}\\.eyJ[\\w-]{8,}\\.[\\w-]*',
    ].join('|') +
    ')|(?<=PRIVATE KEY-----)(?:[A-Za-z0-9+/=\\s]|\\\\[rn]){20,}',
  'g',
);
const SCHEME = /\b(?:Bearer|Basic|Token) +([\w.~+/=-]{8,})/gi;
const URL_USER = /:\/\/([^\s/?#@"]{1,500})@/g;
const URL_PATH = /\bhttps?:\/\/[^\s/"]+(\/[^\s"?#]*)/g;
/** What can stand before a value: `NAME=`, `"name": "`, `--flag ` and `"--flag", "`. */
const LABEL =
  /(?<![\w.-])(?:(--?[\w-]{1,80})(?:=|\\?",\s*(?=\\?")| +)|([\w.-]{1,80})(?:\\?["'])?\s{0,20}[:=][ \t]*)/g;
const VALUE = /"((?:[^"\\\r\n]|\\.){0,8000})"?|'([^'\r\n]*)|\\"([^"\\\r\n]*)|([^\s"'&\\]+)/y;

const either = (patterns: RegExp[], flags = ''): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), flags);

const SECRET_WORD =
  /(^|_)(secret|token|pass(word|wd|phrase)?|pwd|credentials?|auth(orization)?|cookie|pat|sig(nature)?|key|(api|access|secret|private)(key|token))s?(_|$)/;
const SETTING_PREFIX = /(^|_)(max|min|num|public|publishable|sort|primary|partition|cache)_/;
const SETTING_SUFFIX =
  /_(file|path|dir|url|uri|endpoint|host|server|domain|name|id|mode|type|method|provider|header|env|var|limit|count|ttl|timeout|prefix|scopes?|enabled|required)$/;
const SETTING_WORD = either([SETTING_PREFIX, SETTING_SUFFIX]);
const TEMPLATE = /\$\{|^\$[A-Z_]+$|^%\w+%$|\{\{|^<.*>$|^\[.*\]$/;
const ASKING_WORD =
  /\b(your|my)[-_ ]|replace|change[-_ ]?me|placeholder|example|dummy|todo|[-_]here$/;
const ELISION = /x{4}|\*{3}|\.{3}|…/;
const STAND_IN = either([TEMPLATE, ASKING_WORD, ELISION], 'i');

const words = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[^A-Za-z0-9]+/g, '_')
    .toLowerCase();

export const isSecretName = (name: string): boolean =>
  SECRET_WORD.test(words(name)) && !SETTING_WORD.test(words(name));

/** Text that asks the user for a value, such as YOUR_API_KEY. */
export const isStandIn = (value: string): boolean => STAND_IN.test(value);

const PATH_OR_ADDRESS = /^(\.{0,2}\/[\w./-]*$|~\/|[A-Z]:\\|https?:)/i;
const STRUCTURE_OR_KEYWORD = /^([{[]|(true|false|null|none|required)\b)/i;
const BASE64 = /^[A-Za-z0-9+/=]{16,}$/;
const DIGEST = /^([0-9a-f]{40}|[0-9a-f]{64})$/;
const DIGIT_BESIDE_LETTER = /\d+[a-z]|[a-z]\d|[A-Z]\d|\d[A-Z]/g;
const VARIABLE_NAME = /^[A-Z]+(_[A-Z]+)+$/;

function isSecretValue(name: string, value: string): boolean {
  if (isStandIn(value) || VARIABLE_NAME.test(value)) return false;
  if (PATH_OR_ADDRESS.test(value) || STRUCTURE_OR_KEYWORD.test(value)) return false;
  // People choose passwords, so any word may be one. Keys and tokens are generated.
  const last =
    words(name)
      .replace(/_?\d*_?$/, '')
      .split('_')
      .at(-1) ?? '';
  if (/^(pass(word|wd|phrase)?|pwd|secret)$/.test(last)) return value.length >= 4;
  // TOKEN_ENCODING and SECRETS_BACKEND are about a secret, without being one.
  if (!SECRET_WORD.test(last) || /^oauth/i.test(value)) return looksGenerated(value);
  if (/\s/.test(value)) return false;
  const mixesDigits = value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value);
  return mixesDigits || BASE64.test(value);
}

function looksGenerated(text: string): boolean {
  if (/^[0-9a-f]{32,}$/.test(text)) return true;
  if (!/^[\w=-]{20,}$/.test(text) || !/[A-Za-z0-9]{16}/.test(text)) return false;
  const switches = text.match(DIGIT_BESIDE_LETTER)?.length ?? 0;
  return switches >= 3;
}

export type Stretch = [start: number, end: number];

const stretchAt = (start: number, value: string): Stretch => [start, start + value.length];
const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

function* issuedKeys(text: string): Generator<Stretch> {
  for (const match of text.matchAll(ISSUED)) {
    if (!isStandIn(match[0])) yield stretchAt(match.index, match[0]);
  }
}

function* afterSchemes(text: string): Generator<Stretch> {
  for (const match of text.matchAll(SCHEME)) {
    const value = match[1] ?? '';
    const isToken = /[\d=]/.test(value) || value.length >= 20;
    if (isToken && !isStandIn(value)) yield stretchAt(endOf(match) - value.length, value);
  }
}

function* inUrlUsers(text: string): Generator<Stretch> {
  for (const match of text.matchAll(URL_USER)) {
    const user = match[1] ?? '';
    const value = user.slice(user.indexOf(':') + 1);
    const isSecret = user.includes(':') ? value !== '' && !isStandIn(value) : looksGenerated(value);
    if (isSecret) yield stretchAt(endOf(match) - 1 - value.length, value);
  }
}

function* inUrlPaths(text: string): Generator<Stretch> {
  for (const match of text.matchAll(URL_PATH)) {
    const path = match[1] ?? '';
    const pathStart = endOf(match) - path.length;
    for (const { 0: segment, index } of path.matchAll(/[^/]+/g)) {
      // A commit or a checksum in a download address is no secret.
      if (looksGenerated(segment) && !DIGEST.test(segment))
        yield stretchAt(pathStart + index, segment);
    }
  }
}

function* afterLabels(text: string): Generator<Stretch> {
  for (const match of text.matchAll(LABEL)) {
    const name = match[1] ?? match[2] ?? '';
    if (!isSecretName(name)) continue;
    VALUE.lastIndex = endOf(match);
    const written = VALUE.exec(text);
    if (!written) continue;
    const value = written.slice(1).find((group) => group !== undefined) ?? '';
    const isUnquoted = written[4] !== undefined;
    const isProse = isUnquoted && match[0].endsWith(': ') && /^[A-Za-z][a-z]*[.,]?$/.test(value);
    if (isProse || value.startsWith('-') || !isSecretValue(name, value)) continue;
    yield stretchAt(written.index + written[0].indexOf(value), value);
  }
}

/** Finds credentials in any text: a value, a command line, a whole file, a log line. */
export function findCredentials(text: string): Stretch[] {
  // Most texts are a field's name, too short for any key.
  if (/^[\w./-]{0,14}$/.test(text)) return [];
  const found = [
    ...issuedKeys(text),
    ...afterSchemes(text),
    ...inUrlUsers(text),
    ...inUrlPaths(text),
    ...afterLabels(text),
  ];
  return found.sort((a, b) => a[0] - b[0]);
}

/** Credentials in a value, given the name that it goes by: a variable, a header or the flag before it. */
export function credentialsIn(name: string, value: string): Stretch[] {
  const found = findCredentials(value);
  if (found.length > 0) return found;
  const isSecret = isSecretName(name) && !value.startsWith('-') && isSecretValue(name, value);
  return isSecret ? [[0, value.length]] : [];
}

/** The name that an argument goes by: the argument before it, when that is a flag. */
export const flagName = (previous = ''): string => (/^--?[\w-]+$/.test(previous) ? previous : '');

/** Keeps the length and the lines, so that ranges still fit the masked text. */
export function maskStretches(text: string, stretches: readonly Stretch[]): string {
  let masked = '';
  for (const [start, end] of stretches) {
    if (end > masked.length)
      masked +=
        text.slice(masked.length, start) +
        text.slice(Math.max(start, masked.length), end).replace(/[^\r\n]/g, '*');
  }
  return masked + text.slice(masked.length);
}

export const mask = (text: string): string => maskStretches(text, findCredentials(text));

/** The author's text inside a message. It is masked before it is cut, or a cut key would no longer be recognised. */
export const quote = (text: string): string =>
  JSON.stringify(shorten(mask(text.slice(0, 2000)), 80));
