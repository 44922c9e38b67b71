// Opens a real editor for a test or a screenshot: code-server in Chromium, or else desktop VS Code.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import spawn from 'cross-spawn';
import { _electron, chromium as browserType } from 'playwright-core';
import { makeProfile, startCodeServer } from './code-server.mjs';
import { chromium, codeServer, desktopEditor, isRoot, ROOT, VSIX } from './setup.mjs';

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost',
];

export const launchBrowser = () =>
  browserType.launch({
    executablePath: chromium(),
    // Without a graphics card, emulating one takes the time that the editor needs.
    args: [...OFFLINE, '--disable-gpu'],
    chromiumSandbox: !isRoot,
  });

const newHome = () => fs.mkdtempSync(path.join(os.tmpdir(), 'pluglens-editor-'));
const remove = (folder) => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

async function inBrowser(install, { viewport = { width: 1280, height: 800 }, ...options }) {
  const home = newHome();
  const [server, browser] = await Promise.all([
    startCodeServer(install, { home, throwaway: true, ...options }),
    launchBrowser(),
  ]);
  // Or the server would compress 17 MB of scripts for each window.
  const extraHTTPHeaders = { 'Accept-Encoding': 'identity' };
  const page = await (await browser.newContext({ viewport, extraHTTPHeaders })).newPage();
  const remote = (file) => `vscode-remote://${new URL(server.origin).host}${file}`;
  return {
    page,
    remote,
    go: (folder, pairs) =>
      page.goto(
        `${server.origin}/?${folder ? `folder=${encodeURIComponent(folder)}` : 'ew=true'}&payload=${encodeURIComponent(JSON.stringify([['skipWelcome', 'true'], ...pairs]))}`,
      ),
    async close() {
      await browser.close();
      await server.stop();
      remove(home);
    },
  };
}

/** The system's own menus and dialogs cannot be driven. */
const DRAWN_BY_THE_EDITOR = {
  'window.titleBarStyle': 'custom',
  'window.menuStyle': 'custom',
  'files.simpleDialog.enable': true,
};

const DESKTOP_FLAGS = [
  ...['--skip-welcome', '--skip-release-notes', '--disable-updates'],
  // Or the keychain would ask for a password.
  '--use-inmemory-secretstorage',
  // An unpacked download lacks the rights that Chromium's sandbox needs on Linux.
  '--no-sandbox',
];

async function onDesktop({ folder, file, settings, trust, env }) {
  const { resolveCliPathFromVSCodeExecutablePath } = await import('@vscode/test-electron');
  const [home, executablePath] = [newHome(), await desktopEditor()];
  const profile = makeProfile(home, { ...DRAWN_BY_THE_EDITOR, ...settings });
  // On Windows this is a .cmd file, whose arguments must be quoted.
  const cli = resolveCliPathFromVSCodeExecutablePath(executablePath);
  const { status, error, stderr } = spawn.sync(cli, [...profile, '--install-extension', VSIX]);
  if (status !== 0) throw new Error(`The extension was not installed: ${error ?? stderr}`);
  const app = await _electron.launch({
    executablePath,
    env: { ...process.env, ...env },
    args: [
      ...profile,
      ...DESKTOP_FLAGS,
      ...(trust ? [] : ['--disable-workspace-trust']),
      ...[folder, file].filter(Boolean),
    ],
  });
  return { page: await app.firstWindow(), close: () => app.close().then(() => remove(home)) };
}

/** An editor with the packaged extension installed. */
export async function openEditor({ folder, file, ...options }) {
  const install = codeServer();
  const editor = install
    ? await inBrowser(install, { vsix: VSIX, ...options })
    : await onDesktop({ folder, file, ...options });
  await editor.go?.(folder, file ? [['openFile', editor.remote(file)]] : []);
  editor.page.setDefaultTimeout(30_000);
  await editor.page.waitForSelector('.monaco-workbench .statusbar', { timeout: 90_000 });
  return editor;
}

/** Runs a mocha module inside the extension host. It rejects when a test fails. */
export async function runInExtensionHost(folder, tests) {
  const install = codeServer();
  console.log(`Extension host: ${install ? 'code-server' : 'desktop VS Code'}`);
  if (!install) {
    const { runTests } = await import('@vscode/test-electron');
    const home = newHome();
    // On Windows the arguments go to a shell unquoted, and a URL has no spaces.
    const opened = `--folder-uri=${pathToFileURL(folder)}`;
    await runTests({
      extensionDevelopmentPath: ROOT,
      extensionTestsPath: tests,
      launchArgs: [opened, '--disable-workspace-trust', ...DESKTOP_FLAGS, ...makeProfile(home)],
    }).finally(() => remove(home));
    return;
  }
  const { page, go, remote, close } = await inBrowser(install, {});
  const log = [];
  try {
    const exited = new Promise(
      (resolve) => void page.exposeFunction('codeAutomationExit', resolve),
    );
    await page.exposeFunction('codeAutomationLog', (_, args) => log.push(args.join(' ')));
    await go(folder, [
      ['extensionDevelopmentPath', remote(ROOT)],
      ['extensionTestsPath', remote(tests)],
    ]);
    const code = await Promise.race([
      exited,
      new Promise((resolve) => setTimeout(resolve, 200_000, 'a timeout').unref()),
    ]);
    if (code !== 0) throw new Error(`The extension host ended with ${code}:\n${log.join('\n')}`);
  } finally {
    await close();
  }
}
