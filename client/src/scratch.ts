import * as vscode from 'vscode';

const UNSAFE_IN_NAME = /[^\p{L}\p{N} ._()-]/gu;

/** Documents that live only in memory: a tool's arguments, a result, a log, a report. */
export class Scratch implements vscode.FileSystemProvider {
  private readonly files = new Map<string, { bytes: Uint8Array; mtime: number }>();
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;

  constructor(private readonly scheme: string) {}

  register(isReadonly: boolean): vscode.Disposable {
    return vscode.workspace.registerFileSystemProvider(this.scheme, this, {
      isCaseSensitive: true,
      isReadonly,
    });
  }

  /** The last segment is the tab's title. */
  uri(...segments: string[]): vscode.Uri {
    const names = segments.map((segment) => segment.replace(UNSAFE_IN_NAME, '_'));
    return vscode.Uri.from({ scheme: this.scheme, path: `/${names.join('/')}` });
  }

  has(uri: vscode.Uri): boolean {
    return this.files.has(uri.path);
  }

  put(uri: vscode.Uri, content: string | Uint8Array): vscode.Uri {
    const known = this.files.get(uri.path);
    const bytes = Buffer.from(content);
    if (known && bytes.equals(known.bytes)) return uri;
    // The editor reads a file again only when its time has advanced.
    const mtime = Math.max(Date.now(), (known?.mtime ?? 0) + 1);
    this.files.set(uri.path, { bytes, mtime });
    const type = known ? vscode.FileChangeType.Changed : vscode.FileChangeType.Created;
    this.changed.fire([{ type, uri }]);
    return uri;
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    const file = this.files.get(uri.path);
    if (file)
      return { type: vscode.FileType.File, ctime: 0, mtime: file.mtime, size: file.bytes.length };
    const folder = uri.path.endsWith('/') ? uri.path : `${uri.path}/`;
    if ([...this.files.keys()].some((path) => path.startsWith(folder)))
      return { type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 };
    throw vscode.FileSystemError.FileNotFound(uri);
  }

  readFile(uri: vscode.Uri): Uint8Array {
    const file = this.files.get(uri.path);
    if (!file) throw vscode.FileSystemError.FileNotFound(uri);
    return file.bytes;
  }

  writeFile(uri: vscode.Uri, content: Uint8Array): void {
    this.put(uri, content);
  }

  watch = (): vscode.Disposable => new vscode.Disposable(() => undefined);
  readDirectory = (): [] => [];
  createDirectory = (): void => undefined;

  delete(uri: vscode.Uri): void {
    throw vscode.FileSystemError.NoPermissions(uri);
  }

  rename(uri: vscode.Uri): void {
    throw vscode.FileSystemError.NoPermissions(uri);
  }
}
