// The least that any checker must do: walk the folder and read the three kinds of file.
const fs = require('node:fs');
const path = require('node:path');

function walk(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== '.git' && entry.name !== 'node_modules') walk(file);
    else if (entry.isFile() && ['plugin.json', 'mcp.json', 'SKILL.md'].includes(entry.name))
      fs.readFileSync(file, 'utf8');
  }
}

walk(process.argv[2]);
