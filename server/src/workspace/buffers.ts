import type { Text } from '../core/files/files';
import { Failure } from '../core/text/failure';
import { NOT_UTF8, readText } from './read-text';

/** The text of open documents. An editor hides a byte order mark and the encoding, so those come from the disk. */
export class Buffers {
  readonly texts = new Map<string, Text | Failure>();
  private readonly open = new Map<string, { text: string; bom: boolean; undecodable?: Failure }>();

  set(file: string, text: string): void {
    const known = this.open.get(file);
    this.open.set(file, { bom: false, ...known, text });
    if (known) this.overlay(file);
    else this.reread(file);
  }

  /** The file was opened, or has changed on disk. */
  reread(file: string): void {
    const buffer = this.open.get(file);
    if (!buffer) return;
    const saved = readText(file);
    buffer.bom = !(saved instanceof Failure) && saved.bom;
    buffer.undecodable = saved instanceof Failure && saved.cause === NOT_UTF8 ? saved : undefined;
    this.overlay(file);
  }

  private overlay(file: string): void {
    const { text = '', bom = false, undecodable } = this.open.get(file) ?? {};
    this.texts.set(
      file,
      undecodable ?? (this.holdsMark(file) ? { text: text.slice(1), bom: true } : { text, bom }),
    );
  }

  /** Some editors do leave the mark in the text. */
  holdsMark(file: string): boolean {
    return this.open.get(file)?.text.startsWith('\uFEFF') ?? false;
  }

  delete(file: string): void {
    this.open.delete(file);
    this.texts.delete(file);
  }
}
