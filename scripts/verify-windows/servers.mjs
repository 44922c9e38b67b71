// Runs the command under Wine on a real stdio server, and on one whose command does not exist.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../editor/setup.mjs';
import { scratchFolder } from '../write-files.mjs';
import { CLI, windowsNode } from './wine.mjs';

const CALL = ['invoices', 'query_invoices', '--args', '{"week":"2026-W50"}'];
const MISSING = /"no-such-program" was not found/;

const COMMANDS = [
  // The stored snapshot was taken on Linux.
  {
    args: ['snapshot', 'sound', '--check', 'sound/pluglens.snapshot.json'],
    status: 0,
    prints: /up to date/,
  },
  { args: ['call', 'sound', ...CALL], status: 0, prints: /INV-101/ },
  { args: ['snapshot', 'missing'], status: 1, prints: MISSING },
  { args: ['call', 'missing', ...CALL], status: 1, prints: MISSING },
];

/** The example plugin twice, once with a command that does not exist. */
function makePlugins() {
  const work = path.join(scratchFolder(), 'my plügins');
  for (const name of ['sound', 'missing'])
    fs.cpSync(path.join(ROOT, 'examples', 'invoice-ops'), path.join(work, name), {
      recursive: true,
    });
  const file = path.join(work, 'missing', 'mcp.json');
  const config = JSON.parse(fs.readFileSync(file, 'utf8'));
  config.mcpServers.invoices.command = 'no-such-program';
  fs.writeFileSync(file, JSON.stringify(config));
  return work;
}

export function runServers() {
  const options = { cwd: makePlugins(), timeout: 120_000 };
  const total = { passed: 0, failed: 0, leftOut: [] };
  for (const { args, status, prints } of COMMANDS) {
    const result = windowsNode([CLI, ...args, '--data-dir', 'data'], options);
    const output = result.stdout + result.stderr;
    if (result.status === status && prints.test(output)) {
      total.passed += 1;
    } else {
      total.failed += 1;
      console.log(`FAIL pluglens ${args.join(' ')} ended with ${result.status}:\n${output}`);
    }
  }
  return total;
}
