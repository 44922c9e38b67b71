// The least that any checker must do: walk the folder and read what clients load.
const fs = require('node:fs');
const path = require('node:path');

const NAMES = [
  'plugin.json',
  'mcp.json',
  'SKILL.md',
  '.mcp.json',
  'hooks.json',
  'marketplace.json',
];

function isLoaded(folder, name) {
  if (NAMES.includes(name)) return true;
  return name.endsWith('.md') && ['agents', 'commands'].includes(path.basename(folder));
}

function walk(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== '.git' && entry.name !== 'node_modules') walk(file);
    else if (entry.isFile() && isLoaded(folder, entry.name)) fs.readFileSync(file, 'utf8');
  }
}

walk(process.argv[2]);
