import fs from 'node:fs';
import { type Stage, Unreadable } from '../driver';
import type { Variables } from '../sandbox/environment';
import { withSandbox } from '../sandbox/sandbox';
import { unreadable } from './answers';

const VERSION = /\d+\.\d+\.\d+(-[\w.]*\w)?/;
const SHIM = /\b(volta|asdf|mise|nodenv|proto|shims)\b/i;

function startFailure(program: string, said: string): Unreadable {
  const sentences = [`${program} did not start in a scratch home.`];
  const target = fs.existsSync(program) ? fs.realpathSync(program) : '';
  if (SHIM.test(`${program} ${target} ${said}`)) {
    sentences.push(
      "A version manager's shim needs your real home, which Pluglens keeps from the client.",
      'Put the folders of the real program and of node first on the PATH. "volta which", "asdf which" or "mise which" shows them.',
    );
  }
  if (said) sentences.push(`It said: ${said}`);
  return new Unreadable(sentences.join(' '));
}

export function askVersion(stage: Stage, variables: Variables): Promise<string> {
  return withSandbox(stage, variables, async (sandbox) => {
    const { succeeded, output, errorOutput } = await sandbox.run('--version');
    if (!succeeded) throw startFailure(stage.program, errorOutput || output);
    const version = VERSION.exec(output)?.[0];
    if (!version) throw unreadable('its version');
    return version;
  });
}
