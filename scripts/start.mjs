// Opens an editor with the extension on examples/.
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import spawn from 'cross-spawn';
import { startCodeServer } from './editor/code-server.mjs';
import { CACHE, codeServer, desktopEditor, onPath, ROOT, VSIX } from './editor/setup.mjs';

const examples = path.join(ROOT, 'examples');
const own = onPath('code');
const install = own ? undefined : codeServer();

if (install) {
  const password = randomBytes(12).toString('base64url');
  const { origin } = await startCodeServer(install, {
    home: path.join(CACHE, 'start'),
    vsix: VSIX,
    password,
    trust: true,
    forwardPorts: true,
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());
  console.log(
    `\nOpen      ${origin}/?folder=${encodeURIComponent(examples)}\nPassword  ${password}\n\nCtrl+C stops the editor.`,
  );
} else {
  process.exitCode =
    spawn.sync(
      own ?? (await desktopEditor()),
      ['--new-window', `--extensionDevelopmentPath=${ROOT}`, examples],
      { stdio: 'inherit' },
    ).status ?? 1;
}
