import { expect, test } from 'vitest';
import { pagesOf } from '../../client/src/host/pages';

test('a question that is too long for one dialog loses no character', () => {
  const hooks = Array.from({ length: 12 }, (_, index) => `Hook ${index}\n${'word '.repeat(40)}`);
  const paragraphs = ['Start', ...hooks, `Long\n${'é😀x'.repeat(3000)}`, 'a\n'.repeat(60)];
  const pages = pagesOf(paragraphs);
  expect(pages.join('').replaceAll('\n', '')).toBe(paragraphs.join('').replaceAll('\n', ''));
  for (const page of pages) {
    expect([...page].length).toBeLessThan(1200);
    expect(page.split('\n').length).toBeLessThanOrEqual(24);
  }
  expect(pagesOf(['One', 'Two'])).toEqual(['One\n\nTwo']);
});
