// Asks the real clients what they have loaded. Each returns, for every probe, whether it lists its skill and its server.
import { spawn, spawnSync } from 'node:child_process';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { write } from '../write-files.mjs';

const environment = (home) => ({
  HOME: write(home, { '.keep': '' }),
  PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
  COPILOT_OFFLINE: 'true',
  COPILOT_AUTO_UPDATE: 'false',
});
const runner =
  (program, home) =>
  (...args) =>
    spawnSync(program, args, {
      cwd: home,
      env: environment(home),
      encoding: 'utf8',
      maxBuffer: 1 << 26,
    }).stdout;

/** A probe's name is in the name or path of whatever it brought. */
const listed = (names, skills, servers) =>
  new Map(
    names.map((name) => [name, { skill: skills.includes(name), server: servers.includes(name) }]),
  );

async function codexSkills(program, home) {
  const child = spawn(program, ['app-server'], {
    cwd: home,
    env: environment(home),
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'pluglens', version: '0' } } });
  for await (const line of createInterface({ input: child.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id === 1)
      [
        { method: 'initialized' },
        { id: 2, method: 'skills/list', params: { cwds: [home] } },
      ].forEach(send);
    if (id !== 2) continue;
    child.stdin.end();
    return JSON.stringify(result.data.flatMap(({ skills }) => skills));
  }
  throw new Error('Codex listed no skills.');
}

export async function askCodex(program, home, market, names) {
  const codex = runner(program, home);
  write(market, {
    '.agents/plugins/marketplace.json': JSON.stringify({
      name: 'probes',
      plugins: names.map((name) => ({ name, source: { source: 'local', path: `./${name}` } })),
    }),
  });
  codex('plugin', 'marketplace', 'add', market);
  for (const name of names) codex('plugin', 'add', `${name}@probes`);
  return listed(names, await codexSkills(program, home), codex('mcp', 'list', '--json'));
}

export function askCopilot(program, home, market, names) {
  const copilot = runner(program, home);
  for (const name of names) copilot('plugin', 'install', path.join(market, name));
  return listed(names, copilot('skill', 'list', '--json'), copilot('mcp', 'list', '--json'));
}
