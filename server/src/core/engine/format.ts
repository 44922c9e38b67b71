import type { Component } from './component';

/** A way to lay out a plugin. It is data: the components do the work. */
export interface Format {
  id: string;
  name: string;
  /** The files that it is recognised by. */
  manifests: readonly string[];
  /** The first component that owns a file speaks for it. */
  components: readonly Component[];
}
