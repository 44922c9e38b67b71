// Findings and snapshots are the same on every system, whichever one the plugin was written for.
import { describe, expect, test } from 'vitest';
import type { Snapshot } from '../../server/src/core/operations/snapshot/build';
import { compareSnapshots } from '../../server/src/core/operations/snapshot/compare';
import { type MachinePaths, steadying } from '../../server/src/core/operations/snapshot/steady';
import { check, folder, plugin, SKILL, skillText, stdio } from '../support/plugin';

const r = String.raw;

describe('a command without its Windows ending', () => {
  test.each(['serve.cmd', 'serve.bat', 'serve.exe', 'serve.com', 'Serve.CMD'])('%s', (name) => {
    const alone = { ...stdio({ command: './bin/serve' }), [`bin/${name}`]: '' };
    expect(check(plugin(alone))).toMatchObject({ rules: [], servers: ['notes'] });
    const both = plugin({ ...alone, 'bin/serve': { program: '#!/bin/sh\n' } });
    expect(check(both).rules).toEqual([]);
  });

  test.each([
    [{ command: './serve' }, 'serve.ps1'],
    [{ command: './serve' }, 'serve.cmd/file'],
    [{ command: './serve.sh' }, 'serve.cmd'],
    [{ args: ['${PLUGIN_ROOT}/serve'] }, 'serve.cmd'],
  ])('%j is still missing beside %s', (entry, file) => {
    expect(check(plugin({ ...stdio(entry), [file]: '' })).rules).toEqual(['bundled-path-missing']);
  });
});

describe('a path that leaves the plugin on Windows', () => {
  test.each([
    ...[r`./..\x`, r`./bin\..\..\x`, r`./bin/..\../x`, r`.\..\x`].map((each) => ['command', each]),
    ...['C:x', r`C:\x`, r`\\host\share\x`, r`\x`].map((each) => ['command', each]),
    ...[r`./..\x`, 'C:x', r`\\host\share`].map((each) => ['cwd', each]),
    ['cwd', '${PLUGIN_ROOT}\\..'],
    ['cwd', '${PLUGIN_ROOT}/a\\..\\..'],
    ['cwd', '${PLUGIN_DATA}/..\\x'],
    ['cwd', '${PLUGIN_DATA}//../x'],
  ])('%s %s is one error', (field, value) => {
    const { findings, servers } = check(plugin({ ...stdio({ [field]: value }), 'bin/a': '' }));
    const rule = field === 'cwd' ? 'cwd-invalid' : 'command-path';
    expect(findings).toMatchObject([{ rule, severity: 'error' }]);
    expect(servers).toEqual([]);
  });

  test('one that stays inside loads', () => {
    expect(check(plugin(stdio({ cwd: '${PLUGIN_DATA}/a\\..\\b' }))).servers).toEqual(['notes']);
  });

  test('in a native manifest', () => {
    const manifest = JSON.stringify({ name: 'notes', skills: r`./..\x` });
    expect(check(folder({ '.claude-plugin/plugin.json': manifest })).findings).toContainEqual(
      expect.objectContaining({
        severity: 'error',
        message: expect.stringContaining('leads outside the plugin'),
      }),
    );
  });

  test("in a catalog's entry", () => {
    const plugins = [{ name: 'notes', source: './notes', commands: [r`./..\x.md`] }];
    const root = folder({
      '.claude-plugin/marketplace.json': JSON.stringify({
        name: 'm',
        owner: { name: 'o' },
        plugins,
      }),
      'notes/.claude-plugin/plugin.json': '{ "name": "notes" }',
    });
    expect(check(root).findings).toContainEqual(
      expect.objectContaining({
        rule: 'entry-path-unread',
        message: expect.stringContaining('leaves the plugin'),
      }),
    );
  });
});

const ON_WINDOWS: MachinePaths = [
  [r`C:\my plügin`, '${PLUGIN_ROOT}'],
  ['file:///C:/my%20pl%C3%BCgin', 'file://${PLUGIN_ROOT}'],
  [r`\\host\share\data`, '${PLUGIN_DATA}'],
];
const withPlaceholders = (text) => text.replace(/ROOT|DATA/g, (name) => `\${PLUGIN_${name}}`);

describe('a snapshot', () => {
  test.each([
    [r`Reads C:\my plügin\data\a.csv.`, 'Reads ROOT/data/a.csv.'],
    [r`c:\MY PLÜGIN\Data\*.csv`, 'ROOT/Data/*.csv'],
    [r`C:/my plügin/data\a.csv`, 'ROOT/data/a.csv'],
    [r`\\?\C:\my plügin\data`, 'ROOT/data'],
    [r`C:\my plügin\my data\a b.csv`, 'ROOT/my data/a b.csv'],
    [r`"C:\my plügin\v1.0 of the data\a" or \d`, r`"ROOT/v1.0 of the data/a" or \d`],
    [r`{"a":"C:\\my plügin\\data\\a.csv\n\"b\""}`, r`{"a":"ROOT/data/a.csv\n\"b\""}`],
    [r`C:\my plügin\a;\\host\share\data\b\c`, 'ROOT/a;DATA/b/c'],
    ['file:///C:/my%20pl%C3%BCgin/a', 'file://ROOT/a'],
    ['file:///c%3A/my%20pl%C3%BCgin/a', 'file://ROOT/a'],
    [r`file://C:\my plügin\a`, 'file://ROOT/a'],
    ['file:///C:/my plügin/a', 'file://ROOT/a'],
    [r`C:\my plügin\a matches \d+\.csv`, r`ROOT/a matches \d+\.csv`],
    [r`C:\my plügin\a.csv as HOME\me`, r`ROOT/a.csv as HOME\me`],
    [r`C:\my plügins\a and D:\b`, r`C:\my plügins\a and D:\b`],
  ])('on Windows has %s as %s', (sent, kept) => {
    expect(steadying(ON_WINDOWS)(sent)).toBe(withPlaceholders(kept));
  });

  test('on Linux keeps a backslash after a path', () => {
    const steady = steadying([['/my app', '${PLUGIN_ROOT}']]);
    expect(steady(r`/my app/a\_b file:///my app/c`)).toBe(
      withPlaceholders(r`ROOT/a\_b file://ROOT/c`),
    );
  });

  test('has LF in prose, and CRLF where it is a value', () => {
    expect(steadying([])({ description: 'a\r\nb', default: '\r\n', enum: ['\r\n'] })).toEqual({
      description: 'a\nb',
      default: '\r\n',
      enum: ['\r\n'],
    });
    const text = skillText().replace(/description: .*/, 'description: |\n  One.\n  Two.');
    const described = (content) =>
      check(plugin({ [SKILL]: content })).parts.find(({ skill }) => skill)?.skill?.description;
    expect(described(text)).toContain('One.\nTwo.');
    expect(described(text.replaceAll('\n', '\r\n'))).toBe(described(text));
  });

  const having = (text): Snapshot => ({
    version: 1,
    plugin: { name: 'notes' },
    skills: [],
    mcpServers: [{ id: 'notes', type: 'stdio', status: 'connected' }],
    tools: [{ name: 'read', server: 'notes', description: withPlaceholders(text) }],
    resources: [{ name: 'a', server: 'notes', uri: withPlaceholders(text) }],
  });

  test.each([
    [r`ROOT\data\a.csv`, 'ROOT/data/a.csv'],
    [r`DATA\all of my data\a.csv`, 'DATA/all of my data/a.csv'],
    [r`c:\my plügin\a`, 'ROOT/a'],
  ])('that was saved with %s equals one with %s', (saved, now) => {
    expect(compareSnapshots(having(saved), having(now), ON_WINDOWS)).toEqual([]);
  });

  test.each([
    [r`ROOT\a`, 'ROOT/b'],
    [r`ROOT\a or \d`, 'ROOT/a or /d'],
  ])('that was saved with %s differs from one with %s', (saved, now) => {
    expect(compareSnapshots(having(saved), having(now))).toContain('read: description changed');
  });
});
