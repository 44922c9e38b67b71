// The SDK writes messages with JSON.stringify, which rounds long numbers, and Node 20 has no JSON.rawJSON.
// Such a number travels as an object that holds its digits, and is put back as the message is written.
import type { FetchLike } from '@modelcontextprotocol/client';

const KEY = 'pluglens-number-6f1c0b7e';
const STAND_IN = new RegExp(String.raw`\{"${KEY}":"(-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)"\}`, 'g');
/** A double holds this many decimal digits, whatever they are. */
const SAFE_DIGITS = 15;

/** Whether parsing this JSON number and writing it again may give another number. */
export function isRounded(written: string): boolean {
  const value = Number(written);
  if (!Number.isFinite(value)) return true;
  return String(value) !== written && written.replace(/\D/g, '').length > SAFE_DIGITS;
}

export const exactNumber = (written: string): unknown =>
  isRounded(written) ? { [KEY]: written } : Number(written);

export const withExactNumbers = (json: string): string => json.replace(STAND_IN, '$1');

export function sendingExactNumbers(fetch: FetchLike): FetchLike {
  return (url, init) => {
    if (typeof init?.body !== 'string') return fetch(url, init);
    return fetch(url, { ...init, body: withExactNumbers(init.body) });
  };
}
