// Runs a client with a scratch home and nothing of the user's environment.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { write } from '../../write-files.mjs';

export function programIn(home, file, variables = {}) {
  const env = {
    HOME: write(home, { '.keep': '' }),
    PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
    ...variables,
  };
  const start = (args, cwd = home) =>
    spawn(file, args, { cwd, env, stdio: ['pipe', 'pipe', 'ignore'], timeout: 600_000 });

  async function run(...args) {
    const child = start(args);
    const chunks = [];
    child.stdin.end();
    child.stdout.on('data', (chunk) => chunks.push(chunk));
    const [status] = await once(child, 'close');
    return { succeeded: status === 0, stdout: Buffer.concat(chunks).toString() };
  }
  return { start, run };
}

export const sendLine = (child, message) => child.stdin.write(`${JSON.stringify(message)}\n`);

export async function* jsonLines(child) {
  for await (const line of createInterface({ input: child.stdout })) yield JSON.parse(line);
}

/** A model that refuses every request. A session has loaded its plugins by then. */
export async function standInModel() {
  const server = http.createServer((request, response) => {
    request.resume().on('end', () => {
      response.writeHead(400, { 'content-type': 'application/json' });
      response.end('{"error":{"message":"stand-in"}}');
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Adds each catalog once, installs its plugins in turn, and returns those that were installed. */
export async function installEach(plugins, addCatalog, install) {
  const installed = [];
  for (const root of new Set(plugins.map((plugin) => plugin.root))) {
    if (!(await addCatalog(root))) continue;
    for (const plugin of plugins.filter((each) => each.root === root)) {
      if (await install(`${plugin.name}@${plugin.catalog}`, plugin)) installed.push(plugin);
    }
  }
  return installed;
}

/** A part as `check` names it. What the client said of it shows whose it is. */
export const partOf = (list, name, said) => ({ list, name, said: JSON.stringify(said) });

export const folderOf = (file) => path.basename(path.dirname(file));
export const stemOf = (file) => path.basename(file).replace(/(\.agent)?\.md$/, '');
