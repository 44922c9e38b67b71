import { expect, test } from 'vitest';
import { Family, parseListing } from '../../server/src/mcp/windows-family';

const listing = (...rows) => rows.map(([pid, parent, started]) => ({ pid, parent, started }));
const RUNNING = { pid: 10, started: 100, until: Infinity };
const EXITED = { ...RUNNING, until: 200 };

test('the descendants of a server that has exited are found', () => {
  const rows = listing([12, 11, 900], [11, 10, 150], [5, 1, 150]);
  expect(new Family().livingIn(rows, 1000, EXITED)).toEqual([11, 12]);
});

test("an earlier or later owner of the server's id keeps its children", () => {
  const rows = listing([8, 10, 50], [9, 8, 150], [10, 1, 300], [11, 10, 310]);
  expect(new Family().livingIn(rows, 1000, EXITED)).toEqual([]);
});

test("an earlier owner of a child's id keeps its children", () => {
  const rows = listing([11, 10, 150], [7, 11, 120]);
  expect(new Family().livingIn(rows, 1000, EXITED)).toEqual([11]);
});

test('a child is still known when its launcher and its parent have both exited', () => {
  const family = new Family();
  family.livingIn(listing([10, 1, 100], [11, 10, 110], [12, 11, 120]), 130, RUNNING);
  expect(family.livingIn(listing([12, 11, 120], [13, 12, 500]), 1000, EXITED)).toEqual([12, 13]);
});

test('a known id that has gone to another process is left alone, with its children', () => {
  const family = new Family();
  family.livingIn(listing([11, 10, 110]), 130, RUNNING);
  expect(family.livingIn(listing([11, 1, 400], [12, 11, 410]), 1000, EXITED)).toEqual([]);
});

test("PowerShell's lines are read, and nothing else that it prints", () => {
  const text = 'WARNING: 1 2 3\r\n12 4 1970-01-01T00:00:01.2345670Z\r\n13 4 1970-01-';
  expect(parseListing(text)).toEqual(listing([12, 4, 1234]));
});
