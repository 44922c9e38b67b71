// Text from plugins and servers stays text, whichever widget shows it.
import * as vscode from 'vscode';

/** All but the line feed, with the characters that change the direction of text. */
// eslint-disable-next-line no-control-regex
const CONTROL_CHARACTERS = /[\0-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** Notifications and input boxes make a link of `[x](y)`, and labels an icon of `$(x)`. */
export const plain = (text: unknown): string =>
  String(text).replace(CONTROL_CHARACTERS, ' ').replaceAll('](', '] (').replaceAll('$(', '$ (');

export const line = (text: unknown, most = 300): string =>
  plain(String(text ?? '').slice(0, most))
    .replace(/\s+/g, ' ')
    .trim();

export function wrap(text: string, width: number): string[] {
  const wholeWords = `\\S.{0,${width - 1}}(?=\\s|$)`;
  const pieceOfLongWord = `\\S{1,${width}}`;
  return text.match(new RegExp(`${wholeWords}|${pieceOfLongWord}`, 'g')) ?? [];
}

export const count = (value: number, noun: string): string =>
  `${value.toLocaleString('en')} ${noun}${value === 1 ? '' : 's'}`;

export const tell = (message: string, ...buttons: string[]): Thenable<string | undefined> =>
  vscode.window.showInformationMessage(plain(message), ...buttons);

export const showError = (error: unknown): void =>
  void vscode.window.showErrorMessage(plain(error instanceof Error ? error.message : error));
