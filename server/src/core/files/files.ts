import type { Failure } from '../text/failure';

export type Kind = 'file' | 'folder' | 'other';
export type Listing = ReadonlyMap<string, Kind | 'link'>;

export interface Text {
  text: string;
  bom: boolean;
}

/**
 * All that the core knows of the world. Paths are relative to the plugin's root and use
 * forward slashes; the root itself is ''.
 */
export interface Files {
  list(folder: string): Listing | Failure;
  /** Resolves every link. The answer starts with `..` when it lies outside the root. */
  follow(path: string): { path: string; kind: Kind } | Failure;
  /** `real` is where the file's links lead. An editor may have it open under either path. */
  read(file: string, real?: string): Text | Failure;
  /** Undefined where the platform has no such mode. */
  executable(file: string): boolean | undefined;
  /** True when git ignores the path and does not track it anyway. */
  ignored(path: string, kind: Kind): boolean;
  /** True when git could not be asked, so that a path that counts as ignored may yet be tracked. */
  isGitSilent(): boolean;
  /** The addresses of the repository's remotes. Git is run only when this is asked. */
  remotes(): string[];
}
