// What the rules that several kinds share look at.
import type { Subject } from '../../engine/component';
import type { Reference, Wanted } from '../../engine/reference';
import type { Place } from '../../files/folder';
import type { JsonDocument, JsonNode, JsonString } from '../../syntax/json';
import type { ShapeFault } from '../../syntax/shape';
import type { Failure } from '../../text/failure';
import type { Spot } from '../../text/source';
import type { Program } from './programs';

/** A path that a client needs and cannot use. */
export interface PathSubject extends Subject {
  path: string;
  place: Place;
  failure: Failure;
}

export interface ShapeSubject extends Subject {
  shape: ShapeFault[];
}

export interface JsonSubject extends ShapeSubject {
  document: JsonDocument;
  /** The top-level value, when it is an object. */
  object?: JsonNode;
}

/** A part that needs other files of the plugin. */
export interface ReferringSubject extends Subject {
  references(wanted: Wanted): Reference[];
  /** Where to report on the part's own file, when it has one to itself. */
  ownFile?: Spot;
}

/** A server or a hook, which starts a program. */
export interface LaunchSubject extends ReferringSubject {
  /** The command, then its arguments. */
  commands: JsonString[];
  /** The values of a server's `env`, and its `cwd`. */
  settings?: JsonString[];
}

export interface Started {
  programs: Program[];
  /** What happens when one cannot run, as the end of a sentence. */
  failure: string;
  /** What to do for users on Windows. Absent where the client has a way to run scripts there. */
  windowsAdvice?: string;
}

/** A server or hook, with the bundled files that it starts. */
export interface ProgramsSubject extends Subject, Started {}
