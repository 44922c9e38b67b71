// What a component tells an editor, in no editor's terms.
import type { Change } from '../edits/change';
import type { Spot } from '../text/source';

export interface Suggestion {
  label: string;
  kind: 'variable' | 'field' | 'value' | 'snippet' | 'file' | 'folder';
  /** The text that it replaces. */
  over: Spot;
  /** What is inserted, when that is not the label. A snippet's has tab stops. */
  text?: string;
  documentation?: string;
  detail?: string;
  sortText?: string;
  filterText?: string;
}

/** A hover, in plain text. */
export interface Description {
  at: Spot;
  paragraphs: string[];
}

/** Where the plugin's folders are on this machine. */
export interface Locations {
  root: string;
  /** Known once a server has started. */
  data?: string;
}

/** A name that can be changed, along with all that depends on it. */
export interface Renaming {
  at: Spot;
  name: string;
  /** Throws a message for the author when the name cannot be had. */
  changesFor(name: string): Change[];
}

/** The change that gives a part the name of its folder. */
export interface Following {
  name: string;
  change: Change;
}
