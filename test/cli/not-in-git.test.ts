import { beforeEach, describe, expect, test, vi } from 'vitest';
import { checkOnePlugin } from '../../server/src/cli/as-installed';
import * as output from '../../server/src/cli/output';
import { hook } from '../../server/src/core/components/hooks/examples';
import { repository } from '../support/git';
import { manifest, native, SKILL, skill, stdio, write } from '../support/plugin';

beforeEach(() => void vi.spyOn(output, 'warn').mockReturnValue());

const saying = (text) => ({ ...manifest(), [SKILL]: `${skill()[SKILL]}${text}\n` });
const serving = (command, file, text, more = {}) => ({
  ...manifest(),
  ...stdio({ command, args: [`\${PLUGIN_ROOT}/${file}`] }),
  [file]: text,
  ...more,
});
const python = (text, more?) => serving('python3', 's/a.py', text, more);
const launcher = (text, more?) => serving('sh', 's/a.sh', `#!/bin/sh\n${text}\n`, more);
const LAUNCH = 'exec node "$(dirname "$0")/b.mjs" "$@"';

function warnings(root, asInstalled = true) {
  const { findings } = checkOnePlugin(root, asInstalled).result;
  return findings.filter(({ severity }) => severity !== 'info').map(({ message }) => message);
}

function lacking(files, file, isIgnored) {
  const root = repository({ ...files, '.gitignore': isIgnored ? `/${file}\n` : '' });
  write(root, { [file]: '' });
  return root;
}

const MINE = 'skills/report/scripts/mine.py';
const RUN = saying('Run `python3 scripts/mine.py`.');

describe.each([true, false])('a file that only git lacks, ignored: %s', (isIgnored) => {
  test.each([
    ["a skill's script", RUN, MINE],
    ['one beside another', { ...RUN, 'skills/report/scripts/mind.py': '' }, MINE],
    ['one in the root', RUN, 'scripts/mine.py'],
    ['one named like a sample', saying('Run `python3 my_sum.py`.'), 'skills/report/my_sum.py'],
    ['a link without an ending', saying('See [it](NOTES).'), 'skills/report/NOTES'],
    ["a hook's script", hook({ command: 'node "${CLAUDE_PLUGIN_ROOT}/h.mjs"' }), 'h.mjs'],
    ['an import', serving('node', 'a.cjs', "require('./lib')"), 'lib/index.js'],
    ['a sourced file', launcher('. "$(dirname "$0")/b.sh"'), 's/b.sh'],
    ['a launched script', launcher(LAUNCH), 's/b.mjs'],
    ['a Python module', python('import os, helper as h\r\n'), 's/helper.py'],
    ['one under uv', serving('uv', 'a.py', 'from helper import x\n'), 'helper.py'],
    [
      'one in a package',
      python('import p', { 's/p/__init__.py': 'from . import (\n b)' }),
      's/p/b.py',
    ],
  ])('%s', (_, files, file) => {
    const [message, ...others] = warnings(lacking(files, file, isIgnored));
    expect(others).toEqual([]);
    expect(message).toContain(`${file.replace('skills/report/N', 'N')}" is not in git`);
    expect(message).toMatch(isIgnored ? /git add -f\.$/ : /Run git add on it\.$/);
  });

  test.each(['.env', 'conf/.env.local', 'credentials.json'])('%s stays out of git', (file) => {
    const args = [`--env-file=\${PLUGIN_ROOT}/${file}`];
    const root = lacking({ ...manifest(), ...stdio({ args }) }, file, isIgnored);
    const messages = [...warnings(root), ...warnings(root, false)];
    expect(messages).toHaveLength(isIgnored ? 2 : 1);
    for (const message of messages) {
      expect(message).toContain('keep it out of git');
      expect(message).not.toContain('git add');
    }
  });

  test("a manifest's path", () => {
    const root = lacking(native({ commands: './more/go.md' }), 'more/go.md', isIgnored);
    expect(warnings(root).join()).toMatch(isIgnored ? /git add -f/ : /Run git add on it/);
  });
});

test('a warning of an ignored file stays where no other rule speaks', () => {
  const root = lacking(
    saying('If `scripts/mine.py` exists, run `python3 scripts/mine.py`.'),
    MINE,
    true,
  );
  expect(warnings(root)).toEqual([expect.stringContaining('Git ignores')]);
});

test("an import is not blamed on another server's file", () => {
  const args = ['${PLUGIN_ROOT}/dist/i.mjs', '${PLUGIN_ROOT}/a.mjs'];
  const root = repository({ ...manifest(), ...stdio({ args }), 'a.mjs': "import './new.mjs';" });
  write(root, { 'dist/i.mjs': '', 'new.mjs': '' });
  expect(warnings(root)[1]).toBe(
    '"a.mjs" imports "./new.mjs", but "new.mjs" is not in git, so it fails for users. Run git add on it.',
  );
});

test.each([
  ['import helper', 1],
  ['try:\n  import helper\nexcept ImportError:\n  pass', 0],
  ['"""\nimport helper\n"""\nimport os # , helper', 0],
  ['import sys\nsys.path.insert(0, "lib")\nimport helper', 0],
  ['import absent', 0],
])('an ignored Python module and %j', (text, count) => {
  const root = lacking(python(text), 's/helper.py', true);
  expect([warnings(root).length, warnings(root, false).length]).toEqual([count, count]);
});

test.each([
  [LAUNCH, 1],
  ['set -euo pipefail\nDIR="$(cd "$(dirname "$0")/.." && pwd)"\nnode "$DIR/s/b.mjs"', 1],
  ['cd "$(dirname "$0")" || exit 1\nexec node b.mjs', 1],
  ['exec node "${PLUGIN_ROOT}/s/b.mjs"', 1],
  ['exec node b.mjs', 0],
  ['exec bun "$(dirname "$0")/b.mjs"', 0],
  [`make\n${LAUNCH}`, 0],
  [`export NODE_PATH=/opt\n${LAUNCH}`, 0],
  [`${LAUNCH} || true`, 0],
])('a package behind the launcher %j', (text, count) => {
  const root = repository(launcher(text, { 's/b.mjs': "import 'dep';" }));
  expect(warnings(root)).toEqual(Array(count).fill(expect.stringContaining('imports "dep"')));
});
