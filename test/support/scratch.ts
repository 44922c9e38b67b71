// One temporary folder for a whole run. A worker serves many test files, and is ended without notice.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export default function setup(project) {
  // The native call also spells out Windows' short names, such as RUNNER~1.
  const scratch = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'pluglens-test-')));
  project.provide('scratch', scratch);
  return () => fs.promises.rm(scratch, { recursive: true, force: true, maxRetries: 3 });
}
