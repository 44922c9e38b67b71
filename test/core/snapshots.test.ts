// What each rule says, where, and what its fixes do. `npm run test:update` rewrites the files.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ALL_RULES } from '../../server/src/core/formats/all-rules';
import { checkedTools } from '../../server/src/mcp/lists';
import { recordFindings } from '../support/record';
import { CASES } from './cases';
import { WORDING_CASES } from './wording-cases';
import { has, needs, needsOf } from '../support/system';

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

const ALL_CASES = [...CASES, ...WORDING_CASES];

let cases;
beforeAll(() => {
  cases = ALL_CASES.filter(([, files]) => needsOf(files).every(has)).map(([title, files]) => ({
    title,
    findings: record(files),
  }));
});

/** A stored file can be compared only where all of its cases can be made. */
function needsCasesOf(name) {
  const file = path.join(FOLDER, name);
  const stored = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  for (const [title, files] of ALL_CASES)
    if (stored.includes(`## ${title}\n`)) needs(...needsOf(files));
}

test.each(ALL_RULES)('$id', async ({ id, severity, bad }) => {
  if (id.endsWith('-not-executable')) needs('modes');
  needsCasesOf(`${id}.txt`);
  const sections = [`# ${id} (${severity})\n`, section('the bad example', record(bad))];
  for (const { title, findings } of cases) {
    const own = findings.filter(({ rule }) => rule === id);
    if (own.length > 0) sections.push(section(title, own));
  }
  await expect(sections.join('\n'), UPDATE).toMatchFileSnapshot(path.join(FOLDER, `${id}.txt`));
});

test('the cases in which no rule finds anything', async () => {
  needs('modes', ...ALL_CASES.flatMap(([, files]) => needsOf(files)));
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
