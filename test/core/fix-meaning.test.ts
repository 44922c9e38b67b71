// What fixes write, where the author's meaning is at stake.
import { describe, expect, test } from 'vitest';
import { applyEdits, changesOf } from '../../server/src/core/edits/change';
import { applyChanges } from '../../server/src/workspace/apply';
import { check, json, manifest, plugin, read, SKILL, skillText, stdio } from '../support/plugin';

const HEAD = 'name: report\ndescription: Writes a weekly report. Use when asked for one.';

/** Each fix on offer for a file, as its safety and the file's text after it. */
function offers(file, text) {
  const { findings, rules } = check(plugin({ [file]: text }));
  expect(rules).not.toContain('rule-crashed');
  return findings
    .flatMap(({ fixes }) => fixes)
    .flatMap((fix) =>
      changesOf(fix)
        .filter((change) => change.kind === 'edit')
        .map(({ edits }) => [fix.safety, applyEdits(text, edits)]),
    );
}

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('frontmatter with %s', (_, eol) => {
  const file = (fields) => `---\n${fields}\n---\nBody\n`.replaceAll('\n', eol);

  test.each([
    ['name: # todo', 'name: report # todo'],
    ['name:\t# todo', 'name: report\t# todo'],
    ['name: ', 'name: report'],
    ['"name":', '"name": report'],
    ['name: "" # todo', 'name: report # todo'],
    ['name: # todo\n  ""', 'name: # todo\n  report'],
    ['name: | # todo', 'name: report # todo'],
  ])('%j is filled in', (before, after) => {
    const rest = '\ndescription: Use when asked.';
    expect(offers(SKILL, file(before + rest))).toEqual([['safe', file(after + rest)]]);
  });

  test.each([
    ['metadata:\n  n: 12345678901234567890 # id', 'metadata:\n  n: "12345678901234567890" # id'],
    ['metadata:\n\ta: b\nlicense: |\n  \u00a0x', 'metadata:\n  a: b\nlicense: |\n  \u00a0x'],
    ['a: &x b\nc: *x\nlicense: See: it', 'a: &x b\nc: *x\nlicense: "See: it"'],
    ['\nlicense: See: it', '\nlicense: "See: it"'],
    ['license: MIT\nlicense: MIT', 'license: MIT'],
  ])('%j has one right answer', (before, after) => {
    expect(offers(SKILL, file(`${HEAD}\n${before}`))).toEqual([
      ['safe', file(`${HEAD}\n${after}`)],
    ]);
  });

  test.each([
    'license: null',
    'license: ~',
    'metadata:\n  a: NULL',
    'license: !!int 3',
    'license: &v 1.10\nother: *v',
    'metadata: &m\n  v: 1.10\nother: *m',
    'other: &h [week]\nargument-hint: *h',
    'compatibility: [a b, c]',
    'compatibility: ["a,b", c]',
    'compatibility: [a, null]',
    'allowed-tools:\n  - Bash(git add *)\n  - Read',
    'allowed-tools:\n  - Read # why\n  - Edit',
  ])('%j gets a finding and no fix', (fields) => {
    const text = file(`${HEAD}\n${fields}`);
    expect(check(plugin({ [SKILL]: text })).findings.map(({ severity }) => severity)).toContain(
      'warning',
    );
    expect(offers(SKILL, text)).toEqual([]);
  });

  test.each([
    'license: false',
    'compatibility: [a, b]',
    'argument-hint: ["a", "b"]',
    'allowed-tools: [Read, Edit',
    'metadata: a: b',
    'license: > See it',
    'license: &a See: it',
    'license: See: it\t# why',
    'license: See: it\n\n  And more',
    'license: |\n\ta\n\t\tb',
    'license: MIT\nlicense: MIT # why',
    'Note: read this: first',
    '\nnote: read this: first',
    '\nNote: a\n\nNote: a',
  ])('%j is not fixed by a safe fix', (fields) => {
    const safeties = offers(SKILL, file(`${HEAD}\n${fields}`)).map(([safety]) => safety);
    expect(safeties).not.toEqual([]);
    expect(safeties).not.toContain('safe');
  });

  test.each([
    '\nNote: read this: first\n',
    '\n# Title\n\nNote: read this: first\n',
    '\nRun:\n\n\tmake\n',
  ])('the prose %j above a rule stays prose', (prose) => {
    expect(offers(SKILL, file(`${HEAD}\n${prose}`))).toEqual([
      ['unsafe', file(`${HEAD}\n---\n${prose}`)],
    ]);
  });

  test('a name is added at the indentation of the other fields, and not outside braces', () => {
    expect(offers(SKILL, file('  description: Use.'))).toEqual([
      ['safe', file('  name: report\n  description: Use.')],
    ]);
    expect(offers(SKILL, file('{ description: Use. }'))).toEqual([]);
  });

  test('unclosed frontmatter is not closed in the middle of a text', () => {
    const text = '---\nname: report\ndescription: |\n  One\n\n  Two\n\nBody\n';
    expect(offers(SKILL, text.replaceAll('\n', eol))).toEqual([]);
  });

  test.each(['""', "' '", '|'])('compatibility: %s warns, and the skill loads', (value) => {
    expect(check(plugin({ [SKILL]: file(`${HEAD}\ncompatibility: ${value}`) }))).toMatchObject({
      findings: [{ rule: 'skill-field-empty', severity: 'warning' }],
      skills: ['report'],
    });
  });
});

test.each([
  [
    'Ann <a@example.com> (https://example.com)',
    'safe',
    { name: 'Ann', email: 'a@example.com', url: 'https://example.com' },
  ],
  ['a@example.com', 'safe', { email: 'a@example.com' }],
  ['Acme, Inc.', 'safe', { name: 'Acme, Inc.' }],
  ['Ann and Bo <b@example.com>', 'unsafe', { name: 'Ann and Bo', email: 'b@example.com' }],
  ['Ann <a@example.com>, Bo <b@example.com>'],
  ['Ann <a@example.com> and Bo'],
  ['a@example.com,b@example.com'],
  ['Ann (https://a.example.com), Bo (https://b.example.com)'],
  [''],
])('the author %j', (author, safety?, converted?) => {
  const found = offers('plugin.json', manifest({ author })['plugin.json']);
  expect(found.map(([each, text]) => [each, JSON.parse(text).author])).toEqual(
    safety ? [[safety, converted]] : [],
  );
});

test.each([
  '"license": false',
  '"version": /* why */ "1.0.0", "version": "1.0.0"',
  '"keywords": ["a" "b"]',
  '"repository": { "url": "https://a.example.com", "url": "https://b.example.com" }',
])('the manifest field %s is not fixed by a safe fix', (member) => {
  const text = String(manifest()['plugin.json']).replace('"name"', `${member},\n  "name"`);
  const safeties = offers('plugin.json', text).map(([safety]) => safety);
  expect(safeties).not.toEqual([]);
  expect(safeties).not.toContain('safe');
});

test('a comment stays on its line when a field is added after it', () => {
  const before = String(stdio({ command: 'npx notes' })['mcp.json']).replace(
    /"npx notes",?/,
    '$& // why',
  );
  const [, after] = offers('mcp.json', before).find(([safety]) => safety === 'unsafe') ?? [];
  expect(after).toMatch(/"command": "npx", \/\/ why\n +"args": \["notes"\]\n/);
});

describe('moving skills/group/deep', () => {
  // <@> is the folder where it must follow, <\> the same with backslashes, and <=> where it must not.
  const at = (text, folder) =>
    text
      .replaceAll('<@>', folder)
      .replaceAll('<\\>', folder.replaceAll('/', '\\'))
      .replaceAll('<=>', 'skills/group/deep');
  const holders = (command, more) => ({
    'hooks/hooks.json': json({
      hooks: { Stop: [{ hooks: [{ type: 'command', command, ...more }] }] },
    }),
    '.claude-plugin/plugin.json': json({ name: 'notes', hooks: { Stop: [{ command, ...more }] } }),
    ...manifest({ extensions: { 'com.example.client': { command, ...more } } }),
    ...stdio({ command: 'sh', args: ['-c', command], ...more }),
    '.mcp.json': json({ mcpServers: { notes: { command: 'x', args: [command], ...more } } }),
  });

  test.each([
    ['${CLAUDE_PROJECT_DIR}/<=>/a.sh $HOME/<=>/a.sh ~/<=>/a.sh /opt/<=>/a.sh ../<=>/a.sh'],
    ['"$CLAUDE_PROJECT_DIR"/<=>/a.sh ${PLUGIN_DATA}/<=>/a.sh ${HOME}/./<=>/a.sh'],
    ['${PLUGIN_ROOT}/<@>/a.sh && ${PLUGIN_ROOT}/<@>/b.sh'],
    ['${PLUGIN_ROOT}/<@>/a.sh;${PLUGIN_ROOT}/<@>/b.sh|${PLUGIN_ROOT}/<@>/a.sh>out'],
    ['$CLAUDE_PLUGIN_ROOT/<@>/a.sh "$CLAUDE_PLUGIN_ROOT"/<@>/b.sh $CLAUDE_PLUGIN_ROOT_2/<=>/a.sh'],
    ['"${CLAUDE_PLUGIN_ROOT}/<@>/my file.sh" \'${PLUGIN_ROOT}\'/<@>/a.sh ${PLUGIN_ROOT}/"<@>"'],
    ['${CLAUDE_PLUGIN_ROOT:-.}/<@>/a.sh ${PLUGIN_ROOT:-${CLAUDE_PLUGIN_ROOT}}/<@>/b.sh'],
    ['%PLUGIN_ROOT%\\<\\>\\a.sh $env:PLUGIN_ROOT/<@>/b.sh %HOME%\\<=>'],
    ['PATH=${PLUGIN_ROOT}/<@>:${PLUGIN_ROOT}/<@>/bin x `${PLUGIN_ROOT}/<@>` $(./<@>/a.sh)'],
    ['x --a=${PLUGIN_ROOT}/<@>,${PLUGIN_ROOT}/<@> --b=./<@>/a.sh'],
    ['--file=<@>/a.sh'],
    ['${PLUGIN_ROOT}/<=>-two/a.sh ${PLUGIN_ROOT}/<=>.md "${PLUGIN_ROOT}/<=> two/a.sh"'],
    ['https://example.com/<=>/a.sh https://example.com/?p=./<=>/a.sh file://${PLUGIN_ROOT}/<@>'],
    ['cd "$CLAUDE_PROJECT_DIR" && ./<=>/a.sh ${PLUGIN_ROOT}/<@>/b.sh'],
    ['cd "${PLUGIN_ROOT}" && ./<@>/a.sh'],
    ['./<=>/a.sh ${PLUGIN_ROOT}/<@>/b.sh', { cwd: '${PLUGIN_DATA}' }],
  ])('%s', (command, more?) => {
    const root = plugin({
      'skills/group/deep/SKILL.md': skillText('name: deep\ndescription: Use when asked.'),
      'skills/group/deep/a.sh': '',
      'skills/group/deep/b.sh': '',
      'skills/group/deep/my file.sh': '',
      'skills/group/deep two/a.sh': '',
      ...holders(at(command, 'skills/group/deep'), more),
    });
    const fixes = check(root).findings.flatMap((finding) => finding.fixes);
    const [move] = fixes.filter((fix) => changesOf(fix).some(({ kind }) => kind === 'move'));
    applyChanges(root, changesOf(move));
    for (const [file, text] of Object.entries(holders(at(command, 'skills/deep'), more)))
      expect(read(root, file), file).toBe(text);
  });
});
