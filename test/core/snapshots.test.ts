// What each rule says, where, and what its fixes do. `npm run test:update` rewrites the files.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ALL_RULES } from '../../server/src/core/formats/all-rules';
import { checkedTools } from '../../server/src/mcp/lists';
import { recordFindings } from '../support/record';
import { CASES } from './cases';
import { WORDING_CASES } from './wording-cases';

const FOLDER = path.join(import.meta.dirname, 'snapshots');
const CLEAN = 'no-findings.txt';
const UPDATE = 'if this is meant, run "npm run test:update" and read the diff';

function recordTools(list) {
  return checkedTools(JSON.parse(list), false, true)
    .flatMap(({ problems }) => problems)
    .map(({ rule, message }) => ({ rule, text: `${rule}\n  ${message}` }));
}

function record(files) {
  return 'tools/list' in files ? recordTools(files['tools/list']) : recordFindings(files);
}

function section(title, findings) {
  const texts = findings.map(({ text }) => text);
  return `## ${title}\n\n${texts.join('\n\n') || 'Checking the files finds nothing.'}\n`;
}

let cases;
beforeAll(() => {
  cases = [...CASES, ...WORDING_CASES].map(([title, files]) => ({
    title,
    findings: record(files),
  }));
});

test.each(ALL_RULES)('$id', async ({ id, severity, bad }) => {
  const sections = [`# ${id} (${severity})\n`, section('the bad example', record(bad))];
  for (const { title, findings } of cases) {
    const own = findings.filter(({ rule }) => rule === id);
    if (own.length > 0) sections.push(section(title, own));
  }
  await expect(sections.join('\n'), UPDATE).toMatchFileSnapshot(path.join(FOLDER, `${id}.txt`));
});

test('the cases in which no rule finds anything', async () => {
  const clean = cases.filter(({ findings }) => findings.length === 0);
  const text = clean.map(({ title }) => `${title}\n`).join('');
  await expect(text, UPDATE).toMatchFileSnapshot(path.join(FOLDER, CLEAN));
});

test('no snapshot outlives its rule', () => {
  const expected = [CLEAN, ...ALL_RULES.map(({ id }) => `${id}.txt`)];
  const recorded = fs.readdirSync(FOLDER).filter((file) => file.endsWith('.txt'));
  const stale = recorded.filter((file) => !expected.includes(file));
  expect(stale, 'delete these files').toEqual([]);
});
