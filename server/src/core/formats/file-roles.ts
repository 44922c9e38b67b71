// What the extension must know of files before the language server runs.
import type { Component } from '../engine/component';
import { SKILL_FILE, SKILLS_FOLDER } from '../spec/agent-skills';
import { isWithin, nameOf } from '../text/paths';
import { agentPlugins } from './agent-plugins/agent-plugins';
import { CATALOG_FORMATS } from './catalogs/catalog-formats';
import { FORMATS } from './formats';

export { SKILL_FILE, SKILLS_FOLDER };

const ownerOf = (file: string): Component | undefined =>
  agentPlugins.components.find((component) => component.owns(file));

const namesOf = (paths: string[]): string[] => [...new Set(paths.map(nameOf))];

export const CATALOG_FILES = CATALOG_FORMATS.flatMap(({ manifests }) => manifests);

/** Every plugin, catalog and set of skills has a file of one of these names, or is listed in one. */
export const MARKING_NAMES = namesOf([
  ...FORMATS.flatMap(({ manifests }) => manifests),
  ...CATALOG_FILES,
  SKILL_FILE,
]);

/** The files and folders whose coming or going can make a folder a plugin. */
export const TELLING_NAMES = namesOf([
  ...MARKING_NAMES,
  ...agentPlugins.components.flatMap(({ unit }) => unit?.path ?? []),
]);

/** The names under which clients look for a plugin's parts. */
export const LOADED_NAMES = [...TELLING_NAMES, '.mcp.json', 'hooks.json'];

/** The language whose own checks a plugin's file is taken from, if any. */
export function languageOf(file: string): Component['language'] {
  const owner = ownerOf(file);
  return owner?.unit && isWithin(file, owner.unit.path) ? owner.language : undefined;
}

export const declaresServers = (file: string): boolean =>
  ownerOf(file)?.startsPrograms !== undefined;
