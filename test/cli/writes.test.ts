import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { type Change, editing, insert } from '../../server/src/core/edits/change';
import { Source } from '../../server/src/core/text/source';
import { applyChanges } from '../../server/src/workspace/apply';
import { refuseLinks, saveFile } from '../../server/src/workspace/save';
import { runSteps } from '../../server/src/workspace/steps';
import { copyTree } from '../../server/src/workspace/copy-tree';
import {
  CLI,
  contents,
  folder,
  json,
  plugin,
  read,
  remote,
  run,
  server,
  skill,
  SKILL,
  skillText,
  start,
  stdio,
  write,
} from '../support/plugin';
import { scripted, tool } from '../support/server-entries';
import { needs } from '../support/system';

const broken = (name, body = '') => skillText(`name: ${name}\ndescription: Use when: asked`, body);
const LONG = 'A line of the skill.\n'.repeat(2000);
const tree = (root) => [fs.readdirSync(root, { recursive: true }).sort(), contents(root)];
const offline = (root, ...args) => run(root, ['snapshot', '--offline', ...args]);

describe('with POSIX limits, links and modes', () => {
  beforeEach(() => needs('POSIX tools'));
  /** Runs where no file can grow past some blocks, as on a disk that fills up. */
  const cramped = (cwd, args, blocks = 16) =>
    spawnSync(
      'sh',
      ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, CLI, ...args],
      {
        cwd,
        encoding: 'utf8',
      },
    );

  test('a fix that does not fit leaves its file, and the run names what it wrote', () => {
    const first = plugin({ 'skills/a/SKILL.md': broken('a') });
    const second = path.join(first, '..', 'other');
    copyTree(plugin({ [SKILL]: broken('report', LONG) }), second);
    const before = tree(second);
    const { status, stderr } = cramped(first, ['check', '--fix', '.', second]);
    expect(status).toBe(2);
    expect(stderr).toContain(`Could not write ${SKILL}: it would be larger`);
    expect(stderr).toMatch(/Earlier fixes were written to:\n {2}skills\/a\/SKILL.md\n$/);
    expect(tree(second)).toEqual(before);
  });

  test.each([
    ['migrate', { '.claude-plugin/plugin.json': json({ name: 'notes' }), ...skill() }],
    ['new deep/ledger', {}],
    ['snapshot --offline --out new/s.json', contents(plugin(skill()))],
    ['snapshot --offline --out s.json', { ...contents(plugin()), 's.json': released() }],
  ])('%s on a full disk changes nothing', (command, files) => {
    const root = folder(files);
    const before = tree(root);
    const { status, stderr } = cramped(root, command.split(' '), 0);
    expect([status, stderr]).toEqual([2, expect.stringContaining('Could not write')]);
    expect(tree(root)).toEqual(before);
  });

  test('a fix keeps the mode, the owner and both kinds of link', () => {
    const root = plugin({ 'text/a.md': broken('a'), 'skills/b/SKILL.md': broken('b') });
    const at = (file) => path.join(root, file);
    fs.mkdirSync(at('skills/a'));
    fs.symlinkSync('../../text/a.md', at('skills/a/SKILL.md'));
    fs.linkSync(at('skills/b/SKILL.md'), at('text/b.md'));
    fs.chmodSync(at('text/a.md'), 0o660);
    if (process.getuid?.() === 0) fs.chownSync(at('text/a.md'), 1234, 1234);
    const { mode, uid, gid } = fs.statSync(at('text/a.md'));
    expect(run(root, ['check', '--fix']).status).toBe(0);
    expect(fs.statSync(at('text/a.md'))).toMatchObject({ mode, uid, gid });
    expect(read(root, 'text/a.md')).toContain('"Use when: asked"');
    expect(read(root, 'text/b.md')).toContain('"Use when: asked"');
    expect(fs.readdirSync(at('skills/b'))).toEqual(['SKILL.md']);
  });

  test('--out follows no link to a file that clients load', () => {
    const root = plugin({ 'commands/go.md': 'Go.' });
    fs.symlinkSync('plugin.json', path.join(root, 'soft.json'));
    fs.symlinkSync('mcp.json', path.join(root, 'dangling.json'));
    fs.linkSync(path.join(root, 'plugin.json'), path.join(root, 'hard.json'));
    const before = tree(root);
    for (const out of ['soft.json', 'dangling.json', 'hard.json'])
      expect(offline(root, '--out', out).status).toBe(2);
    expect(tree(root)).toEqual(before);
  });

  test('--out writes to a pipe', async () => {
    const root = plugin();
    const pipe = path.join(root, '..', 'pipe');
    execFileSync('mkfifo', [pipe]);
    const { done } = start(root, ['snapshot', '--offline', '--out', pipe]);
    expect(await fs.promises.readFile(pipe, 'utf8')).toBe(offline(root).stdout);
    expect((await done).status).toBe(0);
    expect(fs.statSync(pipe).isFIFO()).toBe(true);
  });

  test('the editor saves through no link', () => {
    const root = plugin();
    fs.symlinkSync(folder(), path.join(root, 'fixtures'));
    expect(() => refuseLinks(root, path.join(root, 'fixtures/a.json'))).toThrow('symbolic link');
  });
});

test('a read-only file is left alone and named once, and the others are fixed', () => {
  const root = plugin({ 'skills/a/SKILL.md': broken('a'), [SKILL]: broken('report') });
  const locked = path.join(root, 'skills/a/SKILL.md');
  fs.chmodSync(locked, 0o444);
  const { status, stderr } = run(root, ['check', '--fix']);
  expect([status, stderr]).toEqual([1, 'skills/a/SKILL.md is read-only, so it was left alone.\n']);
  expect(() => saveFile(locked, '{}')).toThrow('read-only');
  expect(read(root, 'skills/a/SKILL.md')).toBe(broken('a'));
  expect(read(root, SKILL)).toContain('"Use when: asked"');
});

test('a change that fails at its last step is undone', () => {
  const root = folder({ 'a/one.md': 'one' });
  const before = tree(root);
  const changes: Change[] = [
    editing(new Source('a/one.md', 'one'), [insert(0, 'new ')]),
    { kind: 'create', file: 'b/c/two.md', text: 'two' },
    { kind: 'move', from: 'a', to: 'd/a' },
    { kind: 'move', from: 'gone', to: 'e/gone' },
  ];
  expect(() => applyChanges(root, changes)).toThrow(/gone.*No part of this change was kept/);
  expect(tree(root)).toEqual(before);
});

test('what cannot be undone is named', () => {
  const root = folder();
  const at = (file) => path.join(root, file);
  const making = (label, file) => ({
    label,
    prepare: () => ({ commit: () => fs.mkdirSync(at(file)), undo: () => fs.rmdirSync(at('no')) }),
  });
  expect(() => runSteps([making('first', 'a'), making('second', 'b/c')])).toThrow(
    /Could not write second.*could not be undone: first\.$/,
  );
});

test.each(['plugin.json', 'PLUGIN.JSON', 'mcp.json', SKILL, 'commands/go.md', 'skills/report'])(
  '--out %s is refused',
  (out) => {
    const root = plugin({ ...skill(), 'commands/go.md': 'Go.' });
    const before = tree(root);
    expect(offline(root, '--out', out).status).toBe(2);
    expect(tree(root)).toEqual(before);
  },
);

test('an offline snapshot over one with tools warns that they go', () => {
  const root = plugin({ ...server(scripted('plain', [tool('sum')])), 's.json': '' });
  expect(run(root, ['snapshot', '--out', 's.json']).status).toBe(0);
  expect(offline(root, '--out', 's.json').stderr).toContain('s.json held 1 tool');
  expect(offline(root, '--out', 's.json').stderr).not.toContain('held');
});

test.each([
  ['command', stdio({}), stdio({ command: 'deno' })],
  ['args', stdio({}), stdio({ args: ['--fast'] })],
  ['env', stdio({ env: { MODE: 'a' } }), stdio({ env: { MODE: 'b' } })],
  ['url', remote({}), remote({ url: 'https://example.org/mcp' })],
])('--offline --check sees a changed %s', (field, before, after) => {
  const root = plugin(before);
  offline(root, '--out', 's.json');
  expect(offline(root, '--check', 's.json').status).toBe(0);
  write(root, after);
  const { status, stdout } = offline(root, '--check', 's.json');
  expect([status, stdout]).toEqual([1, `s.json differs:\n  server notes: ${field} changed\n`]);
});

test('a snapshot does not depend on a credential in an entry', () => {
  const snapshotWith = (secret) =>
    offline(plugin(stdio({ args: ['--password', secret], env: { DB_PASSWORD: secret } }))).stdout;
  expect(snapshotWith('hunter2')).toContain('"env"');
  expect(snapshotWith('hunter2')).toBe(snapshotWith('tr0ub4dor-and-3'));
});

/** As release 0.1.0 wrote it. */
function released() {
  return json({
    version: 1,
    plugin: { name: 'notes', spec: '1.0.0' },
    skills: [],
    mcpServers: [{ id: 'notes', type: 'stdio', status: 'not-connected' }],
    tools: [],
  });
}

test('a snapshot of release 0.1.0 shows no false difference', () => {
  const { status, stdout, stderr } = offline(
    plugin({ ...stdio({}), 's.json': released() }),
    '--check',
    's.json',
  );
  expect([status, stdout]).toEqual([0, 's.json is up to date.\n']);
  expect(stderr).toContain('does not record commands and URLs');
});
