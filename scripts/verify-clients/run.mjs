// Installs probe plugins into the real Codex and Copilot CLI, offline, and compares what they list with our prediction.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ROOT } from '../editor/setup.mjs';
import { withoutNetwork } from '../isolated.mjs';
import { scratchFolder, write } from '../write-files.mjs';
import { askCodex, askCopilot } from './clients.mjs';
import { installClients, profileNamed } from './install.mjs';
import { baseFiles, PROBES } from './probes.mjs';

const modules = installClients();
withoutNetwork();

const scratch = scratchFolder();
const market = path.join(scratch, 'market');
const probes = Object.entries(PROBES).map(([title, files], index) => {
  const name = `probe${String(index).padStart(3, '0')}`;
  write(path.join(market, name), { ...baseFiles(name), ...files(name) });
  return { title, name };
});
const names = probes.map(({ name }) => name);
const checked = spawnSync(
  process.execPath,
  [
    path.join(ROOT, 'dist/pluglens.js'),
    'check',
    '--format',
    'json',
    '--client',
    'codex',
    '--client',
    'copilot-cli',
  ],
  { cwd: market, encoding: 'utf8' },
);
const predictions = new Map(
  JSON.parse(checked.stdout).plugins.map(({ root, clients }) => [root, clients]),
);

for (const [id, program, ask] of [
  ['codex', 'codex', askCodex],
  ['copilot-cli', 'copilot', askCopilot],
]) {
  const seen = await ask(
    path.join(modules, '.bin', program),
    path.join(scratch, id),
    market,
    names,
  );
  const tally = { agree: 0, unknown: 0, disagree: 0 };
  for (const { title, name } of probes) {
    const { skills, servers, unknown } = predictions.get(name)[id];
    const expected = {
      skill: unknown.skills.length > 0 ? 'unknown' : skills.length > 0,
      server: unknown.servers.length > 0 ? 'unknown' : servers.length > 0,
    };
    const wrong = ['skill', 'server'].some(
      (part) => expected[part] !== 'unknown' && expected[part] !== seen.get(name)[part],
    );
    const unrefuted = Object.values(expected).includes('unknown') ? 'unknown' : 'agree';
    const result = wrong ? 'disagree' : unrefuted;
    tally[result]++;
    if (result !== 'agree')
      console.log(
        `${id} ${result}: ${title}. Predicted ${JSON.stringify(expected)}, saw ${JSON.stringify(seen.get(name))}`,
      );
  }
  console.log(
    `${id} ${profileNamed(id).version}, ${probes.length} probes: ${tally.agree} agree, ${tally.unknown} unknown, ${tally.disagree} disagree`,
  );
  if (tally.disagree > 0) process.exitCode = 1;
}
