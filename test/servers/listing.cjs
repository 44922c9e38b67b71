// Wine's PowerShell prints nothing. Preloaded, this answers for it with the children that placed.mjs has noted.
const childProcess = require('node:child_process');
const fs = require('node:fs');

const { execFile } = childProcess;
childProcess.execFile = (file, args, options, done) => {
  if (!file.endsWith('powershell.exe')) return execFile(file, args, options, done);
  done(null, fs.existsSync('children') ? fs.readFileSync('children', 'utf8') : '');
  return {};
};
