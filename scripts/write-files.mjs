import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Writes files, given as text, `{ link }` or `{ program }`. Null leaves one out. */
export function write(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name);
    if (content === null) continue;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content === 'string' || Buffer.isBuffer(content)) fs.writeFileSync(file, content);
    else if (content.link) fs.symlinkSync(content.link, file);
    else fs.writeFileSync(file, content.program, { mode: 0o755 });
  }
  return root;
}

/** A folder that is removed when the script ends. */
export function scratchFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pluglens-')));
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}
