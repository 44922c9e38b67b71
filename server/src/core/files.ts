export type Kind = 'file' | 'folder' | 'other';
export type Listing = ReadonlyMap<string, Kind | 'link'>;

/** Why a path could not be used. `cause` completes a sentence that starts with the path. */
export class Failure {
  constructor(
    readonly cause: string,
    readonly overLimit = false,
  ) {}
}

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
}

/** Folders that nothing looks into. */
export const isOpaque = (name: string): boolean => name === '.git' || name === 'node_modules';

export const join = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const isWithin = (path: string, folder: string): boolean =>
  folder === '' || path === folder || path.startsWith(`${folder}/`);

export const climbsOut = (path: string): boolean => isWithin(path, '..');
