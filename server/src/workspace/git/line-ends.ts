// Gives a copy of a working file the line ends that it has in a user's checkout.
import fs from 'node:fs';
import type { TrackedFile } from './tracked';

/** A larger file is data, and is not read. */
const MOST_BYTES = 64 * 1024 * 1024;

/** `copy` holds the text on disk, which may have edits that git does not record yet. */
export function giveCheckoutLineEnds(copy: string, { index, entry }: TrackedFile): void {
  if (fs.statSync(copy).size > MOST_BYTES) return;
  // Latin-1 keeps every byte, whatever the real encoding is.
  const text = fs.readFileSync(copy, 'latin1');
  const isBinary = text.includes('\0');
  const firstEnd = text.indexOf('\n');
  if (isBinary || firstEnd < 0) return;

  const hasCrlfHere = text[firstEnd - 1] === '\r';
  if (hasCrlfHere === index.hasCrlf(entry)) return;
  // Git never converts such a file. With Git LFS, what it records is only a pointer.
  if (hasCrlfHere && index.hasAttribute(entry, '-text')) return;
  fs.writeFileSync(copy, text.replace(/\r?\n/g, hasCrlfHere ? '\n' : '\r\n'), 'latin1');
}
