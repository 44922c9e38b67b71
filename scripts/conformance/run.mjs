// Runs the required client scenarios of the official MCP conformance suite, for both protocol eras.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { codeServer } from '../editor/setup.mjs';
import { bundleSource } from '../import-source.mjs';
import { installOnce, withoutNetwork } from '../isolated.mjs';
import { scratchFolder } from '../write-files.mjs';

/** Scenarios that test something Pluglens leaves out on purpose. */
const CANNOT_APPLY = {
  'elicitation-sep1034-client-defaults': 'it needs answers to elicitation, which Pluglens refuses',
  'sep-2322-client-request-state': 'it needs answers to elicitation, which Pluglens refuses',
  'auth/basic-cimd':
    'it needs a hosted client metadata document, and Pluglens registers dynamically instead',
};

const suite = path.join(
  installOnce('conformance', { '@modelcontextprotocol/conformance': '0.2.0-alpha.12' }),
  '@modelcontextprotocol/conformance',
);
// The suite needs Node 22, which code-server brings.
const node = Number.parseInt(process.versions.node) >= 22 ? process.execPath : codeServer()?.node;
if (!node) throw new Error('The conformance suite needs Node 22 or newer.');
// Its mock servers listen on every interface.
withoutNetwork();

const client = await bundleSource('scripts/conformance/client.ts');
const cwd = scratchFolder();
for (const revision of ['2025-11-25', '2026-07-28']) {
  const required = parse(
    fs.readFileSync(path.join(suite, 'requirements', `${revision}.yaml`), 'utf8'),
  ).client;
  const tally = { passed: 0, failed: 0, 'cannot apply': 0 };
  for (const scenario of required) {
    const args = [
      path.join(suite, 'dist/index.js'),
      'client',
      '--command',
      `${process.execPath} --no-warnings ${client}`,
      '--scenario',
      scenario,
      '--spec-version',
      revision,
    ];
    const { status, stdout, stderr } = spawnSync(node, args, { cwd, encoding: 'utf8' });
    const failure = scenario in CANNOT_APPLY ? 'cannot apply' : 'failed';
    const result = status === 0 ? 'passed' : failure;
    tally[result]++;
    console.log(
      `${revision} ${scenario}: ${result}${result === 'cannot apply' ? `, since ${CANNOT_APPLY[scenario]}` : ''}`,
    );
    if (result === 'failed') console.log(stdout, stderr);
  }
  console.log(
    `${revision}: ${Object.entries(tally)
      .map(([result, many]) => `${many} ${result}`)
      .join(', ')}\n`,
  );
  if (tally.failed > 0) process.exitCode = 1;
}
