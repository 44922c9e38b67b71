import {
  manifestPart,
  mcpParts,
  packagePart,
  partAt,
  skillPart,
  skillsPart,
} from '../components/parts';
import type { SkillPlace } from '../components/skills/layout';
import type { Files } from '../files/files';
import { Folder } from '../files/folder';
import { isWithin } from '../text/paths';
import { type Source, wholePath } from '../text/source';
import type { Scope } from './finding';
import { crashFinding } from './run-rules';
import type { Part } from './verdict';

interface Unit {
  parts: Part[];
  /** The files that were read for it. */
  inputs: ReadonlySet<string>;
}

/**
 * Checks one plugin, a unit at a time and only on demand. An edit redoes the units that read
 * that file. When files come or go, make a new one.
 */
export class PluginCheck {
  private readonly units = new Map<string, Unit>();
  private places = new Map<string, SkillPlace>();
  private readonly sources = new Map<string, Source>();

  /** Without `forClients`, the rules that speak only for one client do not run. */
  constructor(
    readonly files: Files,
    private readonly forClients = true,
  ) {}

  private unit(scope: Scope, file: string, compute: (folder: Folder) => Part[]): Part[] {
    const key = `${scope} ${file}`;
    let unit = this.units.get(key);
    if (!unit) {
      const folder = new Folder(this.files, this.forClients, this.sources);
      try {
        unit = { parts: compute(folder), inputs: folder.inputs };
      } catch (error) {
        unit = {
          parts: [
            partAt(scope, '', wholePath(file), [
              crashFinding(`reading ${file}`, scope, file, error),
            ]),
          ],
          inputs: folder.inputs,
        };
      }
      this.units.set(key, unit);
    }
    return unit.parts;
  }

  /** The manifest first, then everything else that is not about skills. */
  rootParts(withServers = true): Part[] {
    return [
      ...this.unit('manifest', 'plugin.json', (folder) => [manifestPart(folder)]),
      ...(withServers ? this.unit('mcp', 'mcp.json', mcpParts) : []),
      ...this.unit('package', 'plugin.json', (folder) => [packagePart(folder)]),
    ];
  }

  private layoutParts(): Part[] {
    return this.unit('skills', 'skills', (folder) => {
      const { part, places } = skillsPart(folder);
      this.places = new Map(places.map((place) => [place.file, place]));
      return [part];
    });
  }

  skillPlaces(): ReadonlyMap<string, SkillPlace> {
    this.layoutParts();
    return this.places;
  }

  skillParts(place: SkillPlace): Part[] {
    return this.unit('skill', place.file, (folder) => [skillPart(folder, place)]);
  }

  parts(): Part[] {
    return [
      ...this.rootParts(),
      ...this.layoutParts(),
      ...[...this.places.values()].flatMap((place) => this.skillParts(place)),
    ];
  }

  /** The parts that can have findings in a file. No other skill is read for it. */
  partsFor(file: string): Part[] {
    if (!isWithin(file.toLowerCase(), 'skills')) return this.rootParts(file !== 'plugin.json');
    const place = this.skillPlaces().get(file);
    return [...this.layoutParts(), ...(place ? this.skillParts(place) : [])];
  }

  /** Notes that a file's text or mode changed. Returns the files in which findings may have gone. */
  forget(file: string): Set<string> {
    const touched = new Set([file]);
    this.sources.clear();
    this.units.forEach(({ inputs, parts }, key) => {
      if (!inputs.has(file)) return;
      this.units.delete(key);
      for (const part of parts) for (const each of [part, ...part.findings]) touched.add(each.file);
    });
    return touched;
  }
}
