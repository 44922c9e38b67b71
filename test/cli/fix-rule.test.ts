import { expect, test } from 'vitest';
import { check, contents, manifest, plugin, run, SKILL } from '../support/plugin';

const faulty = () =>
  plugin({
    ...manifest({ version: 1, keywords: 'notes' }),
    [SKILL]:
      '\uFEFF---\nname: other\ndescription: Writes a report. Use when asked for one.\n---\nWrite.\n',
  });

const [BOM, NAME, TYPE] = ['skill-byte-order-mark', 'skill-name-mismatch', 'field-type'];

test('only the named rules are fixed, and one with unsafe fixes says so', () => {
  const root = faulty();
  const args = ['check', '--fix', '--rule', BOM, '--rule', NAME];
  expect(run(root, args).stderr).toBe(
    `${NAME} has findings whose fixes are unsafe. Add --unsafe-fixes to include them.\n`,
  );
  expect(check(root).rules).toEqual([TYPE, TYPE, NAME]);
  expect(run(root, [...args, '--unsafe-fixes']).stderr).toBe('');
  expect(check(root).rules).toEqual([TYPE, TYPE]);
});

test('a diff shows the named rule alone, and wrong usage writes nothing', () => {
  const root = faulty();
  const before = contents(root);
  const { stdout } = run(root, ['check', '--diff', '--rule', TYPE]);
  expect(stdout).toContain('"version": "1"');
  expect(stdout).not.toContain('SKILL.md');
  expect(run(root, ['check', '--fix', '--rule', 'field-typo'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`Did you mean "${TYPE}"?`),
  });
  expect(run(root, ['check', '--rule', TYPE])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('goes with --fix or --diff'),
  });
  expect(contents(root)).toEqual(before);
});
