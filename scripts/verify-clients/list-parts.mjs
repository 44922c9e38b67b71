// Installs one plugin into a real client, and lists the parts that the client has loaded, such as "skill probe-sum".
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { write } from '../write-files.mjs';
import { askAppServer, environment, installInCodex, runner } from './clients.mjs';

/** Every part of a probe has a name like "skill-of-lone", which nothing else in a client has. */
const partsNamedIn = (listing) => [...new Set(listing.match(/\b[a-z]+-of-[a-z]+/g))].sort();

export async function partsInCodex(program, home, market, names) {
  const codex = runner(program, home);
  installInCodex(codex, market, names);
  const skills = await askAppServer(program, home, 'skills/list');
  const hooks = await askAppServer(program, home, 'hooks/list');
  const skillNames = skills.flatMap((each) => each.skills).map(({ name }) => name);
  const hookEntries = JSON.stringify(hooks.flatMap((each) => each.hooks));
  return partsNamedIn([...skillNames, hookEntries, codex('mcp', 'list', '--json')].join('\n'));
}

/** One turn against a stand-in model that refuses it. Returns what Copilot printed and what it told the model. */
async function copilotSession(program, home) {
  const requests = [];
  const model = http.createServer(async (request, response) => {
    requests.push(await text(request));
    response.writeHead(400, { 'content-type': 'application/json' });
    response.end('{"error":{"message":"stand-in"}}');
  });
  await once(model.listen(0, '127.0.0.1'), 'listening');
  const env = {
    ...environment(home),
    COPILOT_PROVIDER_BASE_URL: `http://127.0.0.1:${model.address().port}/v1`,
    COPILOT_MODEL: 'mock',
  };
  const session = execFile(program, ['-p', 'hi', '--output-format', 'json'], { cwd: home, env });
  session.stdin.end();
  await once(session, 'close');
  model.close();
  return requests.join('\n');
}

export async function partsInCopilot(program, home, market, names) {
  const copilot = runner(program, home);
  for (const name of names) copilot('plugin', 'install', path.join(market, name));
  // Copilot has no list of agents or hooks. It tells the model of its agents, and each hook leaves a file.
  const marks = write(path.join(home, 'ran'), { '.keep': '' });
  const toldToModel = await copilotSession(program, home);
  const skills = JSON.parse(copilot('skill', 'list', '--json')).map(({ name }) => name);
  const servers = copilot('mcp', 'list', '--json');
  return partsNamedIn([...skills, servers, toldToModel, ...fs.readdirSync(marks)].join('\n'));
}
