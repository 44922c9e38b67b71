import type { Loader } from '../../mcp/loader-client';
import { askLoader } from '../loader/ask';
import type { CopyPaths } from '../loader/messages';

/** A copy of what git tracks, for a plugin's servers to share. Its maker is the first to hold it. */
export class SharedCopy {
  readonly paths: Promise<CopyPaths>;
  private readonly handle: number;
  private holders = 1;

  constructor(
    private readonly loader: Loader,
    root: string,
    folders: string[],
  ) {
    this.handle = loader.newHandle();
    this.paths = askLoader(loader, 'copy', { handle: this.handle, root, folders });
  }

  hold(): void {
    this.holders++;
  }

  /** The last to let go removes it. */
  async release(): Promise<void> {
    this.holders--;
    if (this.holders === 0) await askLoader(this.loader, 'remove', { handle: this.handle });
  }
}
