import type { Files } from '../files/files';
import { Folder } from '../files/folder';
import { isWithin } from '../text/paths';
import { type Source, wholePath } from '../text/source';
import type { PluginContext, Reading, Unit } from './component';
import type { Scope } from './finding';
import type { Format } from './format';
import { crashFinding } from './run-rules';
import { OUTER_SCOPES, type Part, partAt } from './verdict';

interface Done extends Reading {
  unit: Unit;
  /** The files that were read for it. */
  inputs: ReadonlySet<string>;
}

const keyOf = ({ scope, path }: Unit): string => `${scope} ${path}`;

/** Letter case is ignored, since a file in the wrong case gets its finding from the right one's unit. */
const covers = (unit: Unit, file: string): boolean =>
  isWithin(file.toLowerCase(), unit.path.toLowerCase());

const filesOf = (parts: readonly Part[]): string[] =>
  parts.flatMap((part) => [part.file, ...part.findings.map(({ file }) => file)]);

/**
 * Checks one plugin, a unit at a time and only on demand. An edit redoes the units that read
 * that file. When files come or go, make a new one.
 */
export class PluginCheck {
  private readonly units: Unit[];
  private readonly done = new Map<string, Done>();
  /** For each file, the keys of the units that have read it. */
  private readonly readers = new Map<string, Set<string>>();
  private readonly forgotten = new Set<Unit>();
  private readonly sources = new Map<string, Source>();

  /** Without `forClients`, the rules that speak only for one client do not run. */
  constructor(
    readonly files: Files,
    readonly format: Format,
    private readonly forClients = true,
  ) {
    this.units = format.components.flatMap(({ unit }) => unit ?? []);
  }

  /** For reading the plugin outside a check. */
  context(): PluginContext {
    return { folder: new Folder(this.files), components: this.format.components };
  }

  private read(unit: Unit): Reading {
    const known = this.done.get(keyOf(unit));
    if (known) return known;
    const folder = new Folder(this.files, this.forClients, this.sources);
    let reading: Reading;
    try {
      reading = unit.read({ folder, components: this.format.components });
    } catch (error) {
      const finding = crashFinding(`reading ${unit.path}`, unit.scope, unit.path, error);
      reading = { parts: [partAt(unit.scope, '', wholePath(unit.path), [finding])] };
    }
    this.done.set(keyOf(unit), { ...reading, unit, inputs: folder.inputs });
    for (const file of folder.inputs) {
      const keys = this.readers.get(file) ?? new Set<string>();
      this.readers.set(file, keys.add(keyOf(unit)));
    }
    return reading;
  }

  /** The parts of one unit at a time, so that a caller can pause in between. */
  *steps(): Generator<Part[]> {
    for (const unit of this.units) {
      const { parts, inner } = this.read(unit);
      yield parts;
      for (const each of inner?.values() ?? []) yield this.read(each).parts;
    }
  }

  /** The manifest comes first. */
  parts(): Part[] {
    return [...this.steps()].flat();
  }

  /** The servers, and the parts that must load for them to load. No skill is read for it. */
  serverParts(): Part[] {
    const outer = this.units.filter(({ scope }) => OUTER_SCOPES.server.includes(scope));
    return outer.flatMap((unit) => this.read(unit).parts);
  }

  /** The parts that can have findings in a file. No other skill is read for it. */
  partsFor(file: string): Part[] {
    const concerned = this.units.filter((unit) => unit.spansFiles || covers(unit, file));
    return concerned.flatMap((unit) => {
      const { parts, inner } = this.read(unit);
      const own = inner?.get(file);
      return own ? [...parts, ...this.read(own).parts] : parts;
    });
  }

  /** The kind of content that a path lies in, if any. */
  scopeAt(path: string): Scope | undefined {
    return this.units.find((unit) => covers(unit, path))?.scope;
  }

  /** Notes that a file's text or mode changed. Returns the files in which findings may have gone. */
  forget(file: string): Set<string> {
    const touched = new Set([file]);
    this.sources.clear();
    for (const key of this.readers.get(file) ?? []) {
      const done = this.done.get(key);
      if (!done?.inputs.has(file)) continue;
      const { unit, parts } = done;
      this.done.delete(key);
      this.forgotten.add(unit);
      for (const each of filesOf(parts)) touched.add(each);
    }
    return touched;
  }

  /** Checks again what was forgotten. Returns the files in which findings may have come. */
  catchUp(): string[] {
    const units = [...this.forgotten];
    this.forgotten.clear();
    return units.flatMap((unit) => filesOf(this.read(unit).parts));
  }
}
