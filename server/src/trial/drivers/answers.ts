// Reads a client's answers. A shape that we do not know must never look like an empty list.
import { isRecord } from '../../core/text/records';
import { Unreadable } from '../driver';

export type Answer = Record<string, unknown>;

export const unreadable = (what: string): Unreadable =>
  new Unreadable(`The client gave ${what} in a form that Pluglens does not know.`);

export function parsed(output: string, what: string): unknown {
  try {
    return JSON.parse(output);
  } catch {
    throw unreadable(what);
  }
}

export function record(value: unknown, what: string): Answer {
  if (!isRecord(value)) throw unreadable(what);
  return value;
}

export function records(value: unknown, what: string): Answer[] {
  if (!Array.isArray(value)) throw unreadable(what);
  return value.map((each) => record(each, what));
}

export function text(value: unknown, what: string): string {
  if (typeof value !== 'string') throw unreadable(what);
  return value;
}

export function texts(value: unknown, what: string): string[] {
  if (!Array.isArray(value)) throw unreadable(what);
  return value.map((each) => text(each, what));
}

export function optionalText(value: unknown, what: string): string | undefined {
  return value === undefined || value === null ? undefined : text(value, what);
}
