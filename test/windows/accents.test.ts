import path from 'node:path';
import { expect, test } from 'vitest';
import { copyTree } from '../../server/src/workspace/copy-tree';
import { contents, folder } from '../support/plugin';

const FILES = { 'a.txt': 'a', 'données/日本.txt': 'b' };

test('a folder is copied whole from and to paths with accents', () => {
  const to = path.join(folder({}, 'José'), 'new', 'cöpy');
  copyTree(folder(FILES), to);
  expect(contents(to)).toEqual(FILES);
});

test('a copy completes a folder with accents that holds a part of it', () => {
  const to = folder({ 'a.txt': 'a' }, 'José');
  copyTree(folder(FILES), to);
  expect(contents(to)).toEqual(FILES);
});
