// Asks the real clients what they have loaded. Each returns, for every probe, whether it lists its skill and its server.
import { spawn, spawnSync } from 'node:child_process';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { write } from '../write-files.mjs';

export const environment = (home) => ({
  HOME: write(home, { '.keep': '' }),
  PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
  COPILOT_OFFLINE: 'true',
  COPILOT_AUTO_UPDATE: 'false',
});
export const runner =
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

/** The answer of Codex's app server to a request for a list. */
export async function askAppServer(program, home, method) {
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
      [{ method: 'initialized' }, { id: 2, method, params: { cwds: [home] } }].forEach(send);
    if (id !== 2) continue;
    child.stdin.end();
    return result.data;
  }
  throw new Error(`Codex did not answer ${method}.`);
}

export function installInCodex(codex, market, names) {
  write(market, {
    '.agents/plugins/marketplace.json': JSON.stringify({
      name: 'probes',
      plugins: names.map((name) => ({ name, source: { source: 'local', path: `./${name}` } })),
    }),
  });
  codex('plugin', 'marketplace', 'add', market);
  for (const name of names) codex('plugin', 'add', `${name}@probes`);
}

export async function askCodex(program, home, market, names) {
  const codex = runner(program, home);
  installInCodex(codex, market, names);
  const answer = await askAppServer(program, home, 'skills/list');
  const skills = JSON.stringify(answer.flatMap((each) => each.skills));
  return listed(names, skills, codex('mcp', 'list', '--json'));
}

export function askCopilot(program, home, market, names) {
  const copilot = runner(program, home);
  for (const name of names) copilot('plugin', 'install', path.join(market, name));
  return listed(names, copilot('skill', 'list', '--json'), copilot('mcp', 'list', '--json'));
}
