// Opens a real editor for a test or a screenshot: code-server in Chromium, or else desktop VS Code.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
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

async function onDesktop({ folder, file, settings, trust, env }) {
  const { resolveCliPathFromVSCodeExecutablePath } = await import('@vscode/test-electron');
  const [home, executablePath] = [newHome(), await desktopEditor()];
  const profile = makeProfile(home, settings);
  execFileSync(
    resolveCliPathFromVSCodeExecutablePath(executablePath),
    [...profile, '--install-extension', VSIX],
    { shell: process.platform === 'win32' },
  );
  const app = await _electron.launch({
    executablePath,
    env: { ...process.env, ...env },
    args: [
      ...profile,
      '--skip-welcome',
      '--password-store=basic',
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
    await runTests({
      extensionDevelopmentPath: ROOT,
      extensionTestsPath: tests,
      launchArgs: [folder, '--disable-workspace-trust', ...makeProfile(newHome())],
    });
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
