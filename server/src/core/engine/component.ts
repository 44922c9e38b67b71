import type { Folder } from '../files/folder';
import type { Schema } from '../syntax/schema';
import type { Source } from '../text/source';
import type { Description, Following, Locations, Renaming, Suggestion } from './assistance';
import { BOUNDARIES, type Scope } from './finding';
import type { Reference, Wanted } from './reference';
import type { RuleDoc } from './rule';
import type { Part } from './verdict';

/** A plugin's files, and the components that give them meaning. */
export interface PluginContext {
  folder: Folder;
  components: readonly Component[];
}

/** What every rule is given. */
export interface Subject extends PluginContext {
  /** What an error here costs, as the end of a sentence. */
  cost: string;
}

export interface Cursor extends PluginContext {
  source: Source;
  offset: number;
}

/** What is read and checked in one go. An edit redoes the units that read that file. */
export interface Unit {
  scope: Scope;
  /** Its findings stand at or below this path, unless it spans files. */
  path: string;
  spansFiles?: boolean;
  read(context: PluginContext): Reading;
}

export interface Reading {
  parts: Part[];
  /** Units of their own that were found inside, by their paths: the skills of a skills folder. */
  inner?: ReadonlyMap<string, Unit>;
}

/** One kind of content at the place where a format keeps it. Each kind has a function that makes one. */
export interface Component {
  owns(file: string): boolean;
  /** Absent where files are only searched for references. */
  unit?: Unit;
  rules: readonly RuleDoc[];
  references(context: PluginContext, source: Source, wanted: Wanted): Reference[];
  /** The paths in the free text of any file, whichever component owns it. */
  mentions?(context: PluginContext, source: Source): Reference[];
  /** Whether it declares a program that a client starts. */
  startsPrograms?(folder: Folder): boolean;

  /** The editor's own checks for this language would double or contradict ours. */
  language?: 'json' | 'skill';
  schema?(folder: Folder): Schema;
  suggest?(cursor: Cursor): Suggestion[];
  describe?(cursor: Cursor, locations: Locations): Description | undefined;
  renaming?(cursor: Cursor): Renaming | undefined;
  /** What should follow now that a folder has been renamed to this path. */
  followFolder?(context: PluginContext, path: string): Following | undefined;
}

export const ownerOf = (components: readonly Component[], file: string): Component | undefined =>
  components.find((component) => component.owns(file));

export function subjectIn({ folder, components }: PluginContext, scope: Scope): Subject {
  return { folder, components, cost: BOUNDARIES[scope].cost };
}

/** The paths that one file names: those that its owner reads, and those in the rest of its text. */
export function referencesIn(context: PluginContext, source: Source, wanted: Wanted): Reference[] {
  const { components, folder } = context;
  const owner = ownerOf(components, source.file);
  const owned = (test: Wanted): Reference[] => owner?.references(context, source, test) ?? [];
  const mentions = components
    .flatMap((each) => each.mentions?.(context, source) ?? [])
    .filter(wanted);
  if (mentions.length === 0) return owned(wanted);

  // A link that reaches nothing from its own folder may still count from the plugin's root.
  const working = owned(({ target }) => folder.locate(target).kind !== 'missing');
  const isTaken = ({ spot }: Reference): boolean =>
    working.some((other) => other.spot.start < spot.end && spot.start < other.spot.end);
  return [...owned(wanted), ...mentions.filter((mention) => !isTaken(mention))];
}
