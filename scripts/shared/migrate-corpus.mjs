// Migrates every native plugin of the corpus, and checks the totals against a count made without Pluglens.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../editor/setup.mjs';
import { SHARED, unpackCorpus } from './corpus.mjs';

const corpus = unpackCorpus();
const pluglens = (cwd, ...args) =>
  spawnSync(process.execPath, [path.join(ROOT, 'dist/pluglens.js'), ...args], {
    cwd,
    encoding: 'utf8',
  });
const totals = { plugins: 0, skills: 0, servers: 0, unreadableSkills: 0 };

for (const name of fs
  .readFileSync(path.join(SHARED, 'corpus/native-roots.txt'), 'utf8')
  .trim()
  .split('\n')) {
  const root = path.join(corpus, name);
  const has = (...file) => fs.existsSync(path.join(root, ...file));
  const readable = has('skills')
    ? fs.readdirSync(path.join(root, 'skills')).filter((skill) => has('skills', skill, 'SKILL.md'))
    : [];
  const native = has('.mcp.json')
    ? JSON.parse(fs.readFileSync(path.join(root, '.mcp.json'), 'utf8'))
    : {};

  assert.equal(pluglens(root, 'migrate', '--replace-mcp').status, 0, name);
  assert.match(pluglens(root, 'migrate', '--replace-mcp').stdout, /Nothing to change/, name);
  const { loads, skills, servers, findings } = JSON.parse(
    pluglens(root, 'check', '--format', 'json', 'plugin.json').stdout,
  ).plugins[0];
  assert.deepEqual(
    { loads, skills, servers },
    {
      loads: true,
      skills: readable.sort(),
      servers: Object.keys(native.mcpServers ?? native).sort(),
    },
    name,
  );
  const errors = findings.filter(({ severity }) => severity === 'error');
  assert.deepEqual(
    errors.filter(({ rule }) => rule !== 'file-unreadable'),
    [],
    name,
  );
  totals.plugins++;
  totals.skills += skills.length;
  totals.servers += servers.length;
  totals.unreadableSkills += errors.length;
}

console.log(totals);
assert.deepEqual(totals, { plugins: 36, skills: 129, servers: 12, unreadableSkills: 8 });
console.log(`${totals.plugins} passed, 0 failed`);
