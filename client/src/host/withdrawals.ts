import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { digest } from './digest';

const POLL_MS = 500;

/**
 * A file for each plugin, which gets a new mark whenever its consent is withdrawn. The editor's
 * own storage would not do: it has no change event, and a window can write an old copy back.
 */
export class Withdrawals {
  constructor(private readonly folder: string) {}

  /** Another window may know the plugin by way of a link. */
  private fileOf(root: string): string {
    const real = fs.existsSync(root) ? fs.realpathSync.native(root) : root;
    return path.join(this.folder, digest(real));
  }

  latest(root: string): string | undefined {
    const file = this.fileOf(root);
    return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined;
  }

  add(root: string): void {
    fs.mkdirSync(this.folder, { recursive: true });
    fs.writeFileSync(this.fileOf(root), randomUUID());
  }

  /** Lasts as long as the window. */
  watch(root: string, listener: () => void): void {
    fs.watchFile(this.fileOf(root), { interval: POLL_MS, persistent: false }, listener);
  }
}
