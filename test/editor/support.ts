import path from 'node:path';
import { onTestFinished } from 'vitest';
import { drive } from '../../scripts/editor/drive.mjs';
import { openEditor } from '../../scripts/editor/open.mjs';
import { ROOT } from '../support/plugin';

/** A real editor with the packaged extension, closed after the test. A failure leaves a screenshot. */
export async function authorIn(folder, file, options = {}) {
  const { page, close } = await openEditor({
    folder,
    file: file && path.resolve(folder ?? '', file),
    ...options,
  });
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail')
      await page.screenshot({
        path: path.join(ROOT, '.vscode-test', `${task.name.slice(0, 20).replace(/\W/g, '-')}.png`),
      });
    await close();
  }, 60_000);
  return { page, ...drive(page) };
}
