// Runs under Wine. Node cannot use handles that it inherits from Linux,
// so this gives the command pipes of Windows' own and keeps its output in files.
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const folder = process.argv[2];
const file = (name) => path.join(folder, name);
const { args, env, input, timeout } = JSON.parse(fs.readFileSync(file('request'), 'utf8'));

const NODE_OPTIONS = `--require ${JSON.stringify(path.join(__dirname, 'no-keep-alive.cjs'))}`;

const child = spawn(process.execPath, args, {
  env: { ...process.env, NODE_OPTIONS, ...env },
  timeout,
});
child.stdout.on('data', (data) => fs.appendFileSync(file('stdout'), data));
child.stderr.on('data', (data) => fs.appendFileSync(file('stderr'), data));
child.stdin.end(input);
child.on('close', (status) => fs.writeFileSync(file('status'), JSON.stringify(status)));
