// Has the real clients start the probes' servers, offline. `check` must warn of exactly those that fail.
import path from 'node:path';
import { withoutNetwork } from '../isolated.mjs';
import { scratchFolder, write } from '../write-files.mjs';
import { listIn } from './catalogs.mjs';
import { installClients } from './clients.mjs';
import { checkFor, printResults } from './compare.mjs';
import { filesFor, START_PROBES } from './start-probes.mjs';

const clients = installClients();
withoutNetwork();

const scratch = scratchFolder();
const probes = Object.entries(START_PROBES).map(([title, probe], index) => {
  return { title, probe, name: `start${String(index).padStart(3, '0')}` };
});

function resultOf({ title, name }, checked, parts) {
  const { findings } = [...checked.plugins, ...checked.native].find(({ root }) => root === name);
  const rules = findings.filter(({ severity }) => severity !== 'info').map(({ rule }) => rule);
  const server = parts.find((part) => part.list === 'servers' && part.name.startsWith(name));
  const starts = server?.state.status === 'connected';
  const wrong = [];
  if (starts && rules.length > 0) wrong.push(`It starts the server, despite ${rules.join(', ')}.`);
  if (!starts && rules.length === 0)
    wrong.push(`It does not start the server: ${server?.state.reason ?? 'not listed'}`);
  return { title, wrong, unknown: [] };
}

for (const client of clients) {
  const { id } = client;
  const market = path.join(scratch, id, 'market');
  for (const { name, probe } of probes) write(path.join(market, name), filesFor(id, name, probe));
  const checked = checkFor(id, market);
  const names = probes.map(({ name }) => name);
  const offers = listIn(market, id, names);
  const { parts } = await client.load(path.join(scratch, id), { offers, startsServers: true });
  const results = probes.map((probe) => resultOf(probe, checked, parts));
  printResults(client, 'servers to start', results);
}
