// Takes the README's picture in a real editor.
import fs from 'node:fs';
import path from 'node:path';
import { drive } from './editor/drive.mjs';
import { openEditor } from './editor/open.mjs';
import { ROOT } from './editor/setup.mjs';
import { scratchFolder } from './write-files.mjs';

const folder = path.join(scratchFolder(), 'examples');
fs.cpSync(path.join(ROOT, 'examples'), folder, { recursive: true });
const { page, close } = await openEditor({
  folder,
  file: path.join(folder, 'invoice-ops/mcp.json'),
  viewport: { width: 1200, height: 640 },
  settings: {
    'workbench.colorTheme': 'Default Dark Modern',
    'editor.minimap.enabled': false,
    'editor.wordWrap': 'on',
    'editor.hover.above': false,
  },
});
try {
  const author = drive(page);
  await page.locator('.statusbar').getByText('invoice-ops loads').waitFor();
  await author.command('Pluglens: Show Capabilities');
  await author.choose('Connect');
  await author.widenSidebar(420);
  await author.row(/^query_invoices/).click();
  await author.open('broken-plugin/plugin.json');
  await author.code('Broken_Plugin').hover();
  await page.locator('.monaco-hover', { hasText: 'Quick Fix' }).waitFor();
  await page.screenshot({ path: path.join(ROOT, 'docs/images/editor.png') });
} finally {
  await close();
}
