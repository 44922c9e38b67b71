// What to do about a file that the author has and git lacks.
import { quote as shellWord } from 'shlex';
import { nameOf } from '../text/paths';

export interface Untracked {
  path: string;
  isIgnored: boolean;
  isFolder?: boolean;
}

const ENV_FILE = /^\.env(\.|$)|\.env$/i;
const KEY_FILE =
  /^\.(envrc|npmrc|netrc|pypirc)$|^id_(rsa|ecdsa|ed25519)$|\.(key|p12|pfx)$|key\.pem$/i;
const SECRET_DATA =
  /(^|[._-])(secrets?|credentials?|token|service[_-]account)([._-].*)?\.(json|ya?ml|toml|ini|txt)$/i;
const SAMPLE = /[._-](example|sample|template|schema|defaults?)(\.|$)/i;

function mayHoldSecrets(path: string): boolean {
  const name = nameOf(path);
  return !SAMPLE.test(name) && [ENV_FILE, KEY_FILE, SECRET_DATA].some((kind) => kind.test(name));
}

/** A path as one word of a command. */
export const pathWord = (path: string): string =>
  shellWord(/^[-@]/.test(path) ? `./${path}` : path);

export function gitRemedy({ path, isIgnored }: Untracked): string {
  if (mayHoldSecrets(path))
    return "It may hold secrets, so keep it out of git. Let the plugin start without it, and read each user's own values from the plugin's data folder or the environment.";
  return isIgnored
    ? 'Take it out of .gitignore, or commit it with git add -f.'
    : 'Run git add on it.';
}
