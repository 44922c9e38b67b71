// Loaded before a measured command. At its end, writes the milliseconds of CPU time that it used to descriptor 3.
const fs = require('node:fs');

process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  fs.writeSync(3, String((user + system) / 1000));
});
