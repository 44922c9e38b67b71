// Measures each row beside its baseline. Usage: npm run bench [-- folder-of-plugins…]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT } from '../editor/setup.mjs';
import { SHARED, unpackCorpus } from '../shared/corpus.mjs';
import { scratchFolder } from '../write-files.mjs';
import { median } from './command-time.mjs';
import { generatePlugin, generateRepository } from './generate.mjs';
import { BUILT_IN, CLI, openIn, OURS } from './language-servers.mjs';

const figure = (value) => value.toFixed(value < 10 ? 2 : 0);

async function time(work) {
  const start = performance.now();
  const result = await work();
  const taken = performance.now() - start;
  result?.stop?.();
  return taken;
}

/** Takes turns, so that a busy moment falls on both. */
async function compare(title, target, rounds, ours, baseline) {
  const [mine, theirs] = [[], []];
  for (let round = 0; round < rounds; round++) {
    mine.push(await time(ours));
    theirs.push(await time(baseline));
  }
  const ratio = median(mine) / median(theirs);
  console.log(
    `| ${title} | ${figure(median(mine))} ms | ${figure(median(theirs))} ms | ${ratio.toFixed(2)}× | ${target}×${ratio > target ? ', missed' : ''} |`,
  );
}

const node =
  (...args) =>
  () => {
    const { status, stderr } = spawnSync(process.execPath, args, {
      env: { HOME: scratch, PATH: path.dirname(process.execPath) },
      maxBuffer: 1 << 28,
    });
    if (status !== 0 && (status !== 1 || args[1] !== 'check'))
      throw new Error(`${args.join(' ')}: ${stderr}`);
  };

const compareCheck = (title, target, folder) =>
  compare(
    `\`check\`, ${title}`,
    target,
    21,
    node(CLI, 'check', folder),
    node(path.join(ROOT, 'scripts/bench/floor.cjs'), folder),
  );

async function compareEdits(title, target, root) {
  const [ours, builtIn] = [await openIn(OURS, root), await openIn(BUILT_IN, root)];
  await ours.tree();
  await compare(`Edit to diagnostic, ${title}`, target, 201, ours.edit, builtIn.edit);
  for (const server of [ours, builtIn]) server.stop();
}

async function memory(root) {
  const server = await openIn(OURS, root, 'skills/skill-0/SKILL.md');
  await server.tree();
  const sizes = [server.mebibytes()];
  for (let edit = 1; edit <= 10_000; edit++) {
    await server.edit();
    if (edit % 2500 === 0) sizes.push(server.mebibytes());
  }
  server.stop();
  console.log(
    `\nLanguage server memory with 3,350 skills, at every 2,500 of 10,000 edits: ${sizes.map(figure).join(', ')} MiB (target: under 200).\n`,
  );
}

async function growth(title, folder, plugin = '') {
  const checks = [];
  for (let round = 0; round < 5; round++) checks.push(await time(node(CLI, 'check', folder)));
  const start = performance.now();
  const server = await openIn(OURS, folder, path.join(plugin, 'plugin.json'));
  await server.tree();
  console.log(
    `| ${title} | ${figure(median(checks))} ms | ${figure(performance.now() - start)} ms | ${figure(server.mebibytes())} MiB |`,
  );
  server.stop();
}

const scratch = scratchFolder();
const plugin = (skills) => generatePlugin(path.join(scratch, `skills-${skills}`), skills);
const repository = (plugins) =>
  generateRepository(path.join(scratch, `plugins-${plugins}`), plugins);
const given = process.argv
  .slice(2)
  .map((folder) => path.resolve(process.env.INIT_CWD ?? '', folder));

console.log(
  `Node ${process.version}, ${os.type()} ${os.arch()}, ${os.availableParallelism()} cores\n\n| Work | Pluglens | Baseline | Ratio | Target |\n|---|---|---|---|---|`,
);
for (const folder of given) await compareCheck(path.basename(folder), 3, folder);
if (given.length === 0) {
  const [medium, huge] = [plugin(200), plugin(3350)];
  const everything = path.join(
    ROOT,
    'node_modules/@modelcontextprotocol/server-everything/dist/index.js',
  );
  await compareCheck('a plugin of 2 skills', 2, plugin(2));
  await compareCheck('a plugin of 163 skills', 3, plugin(163));
  await compareCheck('92 plugins', 3, repository(92));
  if (fs.existsSync(SHARED))
    await compareCheck('all the real repositories', 3, unpackCorpus('repositories.tar.gz'));
  else console.log('| `check`, all the real repositories | left out: there is no ../shared |');
  await compare(
    'Start to first diagnostic, 200 skills',
    1,
    15,
    () => openIn(OURS, medium),
    () => openIn(BUILT_IN, medium),
  );
  await compareEdits('200 skills', 2, medium);
  await compareEdits('3,350 skills', 4, huge);
  const live = generatePlugin(path.join(scratch, 'live'), 2, {
    type: 'stdio',
    command: 'node',
    args: [everything],
  });
  await compare(
    '`snapshot` of server-everything',
    1.2,
    11,
    node(CLI, 'snapshot', live),
    node(path.join(ROOT, 'scripts/bench/bare-sdk.mjs'), everything),
  );
  await memory(huge);
  console.log('| Workspace | `check` | Start to full tree | Memory |\n|---|---|---|---|');
  await growth('335 skills', plugin(335));
  await growth('3,350 skills', huge);
  for (const plugins of [150, 1500])
    await growth(
      `${plugins.toLocaleString('en')} plugins`,
      repository(plugins),
      'plugins/plugin-0',
    );
  console.log('');
  await import('./growth.mjs');
  console.log('');
  await import('./revisions.mjs');
}
