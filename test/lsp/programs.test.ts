import { expect, test } from 'vitest';
import { editorOn } from '../support/lsp';
import { plugin, read, stdio } from '../support/plugin';

test('line ends are converted on disk, and never under unsaved text', async () => {
  const script = '#!/bin/sh\r\necho ready\r\n';
  const root = plugin({
    ...stdio({ command: './serve' }),
    serve: { program: script },
    'serve.cmd': '',
  });
  const editor = await editorOn(root);
  expect(await editor.rules()).toEqual({ 'mcp.json': ['program-crlf'] });
  const notices = [];
  editor.connection.onNotification('window/showMessage', ({ message }) => notices.push(message));
  const marked = read(root, 'mcp.json').replace('./serve', './¦serve');
  const [{ command }] = await editor.at('codeAction', 'mcp.json', marked);

  editor.type('serve', `${script}exit\r\n`);
  await editor.ask('workspace/executeCommand', command);
  expect(read(root, 'serve')).toBe(script);

  editor.type('serve', script);
  await editor.ask('workspace/executeCommand', command);
  expect(read(root, 'serve')).toBe('#!/bin/sh\necho ready\n');
  expect(await editor.rules()).toEqual({});
  expect(editor.errors).toEqual([expect.stringContaining('Save the file first')]);
  expect(notices).toEqual([expect.stringMatching(/^Converted "serve" to LF on disk.*git add/)]);
});
