// Runs the project's checks with Windows' own Node, under Wine.
// `--short` runs a small part. With test files as arguments, only those run.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { ACCEPTANCE, GROUPS, runGroup } from './acceptance.mjs';
import { runServers } from './servers.mjs';
import { allTestFiles, runTests } from './tests.mjs';

/** The search, fixes that write, and the real language server. */
const SHORT = [
  'test/core/search.test.ts',
  'test/cli/fix-rule.test.ts',
  'test/lsp/tree.test.ts',
  'test/lsp/hooks.test.ts',
];

const { values, positionals } = parseArgs({
  options: { short: { type: 'boolean' } },
  allowPositionals: true,
});

function chosenParts() {
  if (positionals.length > 0) return [['tests', () => runTests(positionals)]];
  const own = [
    ['servers', runServers],
    ['tests', () => runTests(values.short ? SHORT : allTestFiles())],
  ];
  if (values.short) return own;
  if (fs.existsSync(ACCEPTANCE))
    return [...own, ...GROUPS.map((group) => [group, () => runGroup(group)])];
  console.log('There is no ../shared, so the acceptance groups are left out.');
  return own;
}

function summaryOf(name, { passed, failed, leftOut }) {
  const reasons = [...new Set(leftOut)].map((reason) => {
    const count = leftOut.filter((each) => each === reason).length;
    return `  Left out ${count}: ${reason}`;
  });
  return [`${name}: ${passed} passed, ${failed} failed, ${leftOut.length} skipped`, ...reasons];
}

const summary = [];
for (const [name, run] of chosenParts()) {
  console.log(`Under Wine: ${name}`);
  const total = await run();
  summary.push(...summaryOf(name, total));
  if (total.failed > 0 || total.passed + total.leftOut.length === 0) process.exitCode = 1;
}
console.log(summary.join('\n'));
