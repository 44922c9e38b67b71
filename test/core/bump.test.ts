import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { surroundingsAt } from '../../server/src/cli/run-plan';
import { planBump, versionChoices } from '../../server/src/core/operations/bump';
import { applyChanges } from '../../server/src/workspace/apply';
import { git, repository } from '../support/git';
import { check, contents, folder, json, manifest, plugin, read, run } from '../support/plugin';

const CLAUDE = '.claude-plugin/plugin.json';
const DEVIN = '.devin-plugin/plugin.json';
const CATALOG = '.claude-plugin/marketplace.json';

const at = (version, name = 'notes') => json({ name, version });
const catalog = (...plugins) => json({ name: 'acme', owner: { name: 'Acme' }, plugins });
const entry = (version, more = {}) => ({ name: 'notes', source: './', version, ...more });
const versionIn = (root, file) => JSON.parse(read(root, file)).version;
const listedIn = (root, file = CATALOG) =>
  JSON.parse(read(root, file)).plugins.map(({ version }) => version);

function bump(root, wish) {
  const surroundings = surroundingsAt(root);
  const plan = planBump(surroundings, wish);
  applyChanges(surroundings.topPath, plan.changes);
  return plan;
}

describe('bump', () => {
  test("changes one plugin's version strings for every client, and nothing else", () => {
    const files = (version) => {
      const listing = json({
        name: 'acme',
        metadata: { version: '1.2.3' },
        plugins: [
          entry(version, { source: './plugins/notes' }),
          entry(version, { name: 'alias', source: './plugins/notes/' }),
          entry(undefined, { name: 'bare', source: './plugins/notes' }),
          entry('1.2.3', { name: 'other', source: './plugins/other' }),
        ],
      });
      const manifests = [
        DEVIN,
        '.github/plugin/plugin.json',
        '.agy/plugin.json',
        'gemini-extension.json',
        'qwen-extension.json',
      ];
      return {
        [CATALOG]: listing,
        '.cursor-plugin/marketplace.json': listing,
        'plugins/other/.claude-plugin/plugin.json': at('1.2.3', 'other'),
        'plugins/notes/package.json': at('1.2.3'),
        'plugins/notes/.tool/plugin.json': at('1.2.3', 'tool'),
        'plugins/notes/plugin.json': manifest({ version })['plugin.json'],
        [`plugins/notes/${CLAUDE}`]: `\uFEFF{\r\n\t// 1.2.3\r\n\t"name":"notes", "version" : "${version}"\r\n}`,
        ...Object.fromEntries(manifests.map((file) => [`plugins/notes/${file}`, at(version)])),
      };
    };
    const root = folder(files('1.2.3'));
    expect(bump(path.join(root, 'plugins/notes'), 'minor').notes).toEqual([]);
    expect(contents(root)).toEqual(files('1.3.0'));
  });

  test.each([
    [['1.9.0', '1.10.0'], 'patch', '1.10.1', /disagreed/],
    [['2.0.0-rc.1', '2.0.0-rc.1'], 'major', '2.0.0', /^$/],
    [['v1.0.0', 'v1.0.0'], 'minor', 'v1.1.0', /^$/],
    [['v1.0.0', '1.0.0'], 'minor', '1.1.0', /disagreed/],
    [['1.0.0', '1.0.0'], 'v2.0.0', '2.0.0', /^$/],
    [['2.0.0', '2.0.0'], '1.0.0', '1.0.0', /lowers "2.0.0"/],
    [['2026.01', '2026.01'], '2026.02', '2026.02', /^$/],
    [[undefined, undefined], '0.1.0', '0.1.0', /^$/],
  ])('from %j, %s gives %s', ([first, second], wish, expected, note) => {
    const root = folder({ [CLAUDE]: at(first), [DEVIN]: at(second) });
    expect(bump(root, wish).notes.join()).toMatch(note);
    expect([versionIn(root, CLAUDE), versionIn(root, DEVIN)]).toEqual([expected, expected]);
  });

  test.each([
    [{ [CLAUDE]: at(undefined) }, /no version to count from/],
    [{ [CLAUDE]: at('1.0.0'), [DEVIN]: at('latest') }, /"latest" in .devin-plugin/],
    [{ [CLAUDE]: at('1.0.0'), [DEVIN]: '{"version": ' }, /devin-plugin\/plugin.json is not/],
    [{ [CLAUDE]: at('1.0.0'), [DEVIN]: at(1) }, /not text/],
    [
      { [CLAUDE]: at('1.0.0'), [CATALOG]: catalog(entry('1.0.0')).slice(0, -9) },
      /marketplace.json is not/,
    ],
  ])('refuses %j', (files, refusal) => {
    const { changes, refusals } = bump(folder(files), 'patch');
    expect(changes).toEqual([]);
    expect(refusals.join()).toMatch(refusal);
  });

  test('edits linked manifests once, and passes over ignored and versionless ones', () => {
    const root = plugin({
      ...manifest({ version: '1.0.0' }),
      [CLAUDE]: { link: '../plugin.json' },
      [DEVIN]: at(undefined),
      '.mine-plugin/plugin.json': at('9.0.0'),
      '.gitignore': '.mine-plugin\n',
    });
    const { changes, notes } = bump(root, 'patch');
    expect(changes).toMatchObject([{ source: { file: 'plugin.json' } }]);
    expect(notes).toEqual([`${DEVIN} has no version, and stays without one.`]);
    expect(versionIn(root, CLAUDE)).toBe('1.0.1');
  });

  test('tells its own entries from those of other plugins, repositories and releases', () => {
    const here = { source: 'github', repo: 'Acme/notes' };
    const root = repository({
      [CLAUDE]: at('1.0.0'),
      [CATALOG]: catalog(
        entry('1.0.0'),
        entry('1.0.0', { source: here }),
        entry('1.0.0', { source: { source: 'url', url: './' } }),
        entry('1.0.0', { source: { ...here, ref: 'v1.0.0' } }),
        entry('5.0.0', { source: { ...here, repo: 'else/notes' } }),
        entry('5.0.0', { name: 'extras', strict: false, skills: ['./extras'] }),
      ),
    });
    git(root, 'remote', 'add', 'origin', 'git@github.com:acme/notes.git');
    expect(bump(root, 'patch').notes).toHaveLength(3);
    expect(listedIn(root)).toEqual(['1.0.1', '1.0.1', '1.0.1', '1.0.0', '5.0.0', '5.0.0']);
  });

  test('offers the next versions', () => {
    const { next } = versionChoices(surroundingsAt(plugin(manifest({ version: '1.2.3' }))));
    expect(next.map(({ version }) => version)).toEqual(['1.2.4', '1.3.0', '2.0.0']);
  });

  test('the command guesses neither a plugin nor a version, and --diff writes nothing', () => {
    const root = folder({ [`a/${CLAUDE}`]: at('1.0.0'), [`b/${CLAUDE}`]: at('1.0.0') });
    const before = contents(root);
    expect(run(root, ['bump', 'patch'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Name one: a, b'),
    });
    expect(run(root, ['bump', 'mayor', 'a'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"major"'),
    });
    expect(run(root, ['bump', 'patch', 'a', '--diff']).stdout).toContain('+  "version": "1.0.1"');
    expect(contents(root)).toEqual(before);
  });
});

describe('a version that has drifted', () => {
  const offers = (root) =>
    check(root)
      .findings.filter(({ rule }) => rule === 'drift-manifest')
      .map(({ file, fixes }) => [file, ...fixes.map(({ safety, title }) => `${safety}: ${title}`)]);

  test("is raised or, by hand, lowered, also in an unknown client's manifest", () => {
    expect(offers(plugin({ ...manifest({ version: '1.9.0' }), [DEVIN]: at('1.10.0') }))).toEqual([
      [
        DEVIN,
        'unsafe: Raise the version to "1.10.0" in plugin.json',
        `manual: Lower the version to "1.9.0" in ${DEVIN}`,
      ],
    ]);
  });

  test('has only manual fixes when there is no order, also in a native plugin', () => {
    expect(offers(folder({ [CLAUDE]: at('1.0.0'), [DEVIN]: at('next') }))).toEqual([
      [
        DEVIN,
        `manual: Change the version to "1.0.0" in ${DEVIN}`,
        `manual: Change the version to "next" in ${CLAUDE}`,
      ],
    ]);
  });

  test('--unsafe-fixes raises all to the highest, in the plugins that are checked', () => {
    const root = folder({
      [CATALOG]: catalog(
        entry('3.0.0', { source: './a' }),
        entry('3.0.0', { name: 'b', source: './b' }),
      ),
      '.cursor-plugin/marketplace.json': catalog(entry('1.0.0', { source: './a' })),
      'a/plugin.json': manifest({ version: '1.0.0' })['plugin.json'],
      [`a/${DEVIN}`]: at('2.0.0'),
      'pluglens.json': json({ ignore: ['b'] }),
      [`b/${CLAUDE}`]: at('1.0.0', 'b'),
    });
    run(root, ['check', '--fix', '--unsafe-fixes']);
    const manifests = ['a/plugin.json', `a/${DEVIN}`, `b/${CLAUDE}`];
    expect(manifests.map((file) => versionIn(root, file))).toEqual(['3.0.0', '3.0.0', '1.0.0']);
    expect(listedIn(root)).toEqual(['3.0.0', '3.0.0']);
    expect(listedIn(root, '.cursor-plugin/marketplace.json')).toEqual(['3.0.0']);
  });
});
