// What the extension must know of files before the language server runs.
import type { Component } from '../engine/component';
import { SKILL_FILE, SKILLS_FOLDER } from '../spec/agent-skills';
import { isWithin, nameOf } from '../text/paths';
import { agentPlugins } from './agent-plugins/agent-plugins';
import { FORMATS } from './formats';

const ownerOf = (file: string): Component | undefined =>
  agentPlugins.components.find((component) => component.owns(file));

const namesOf = (paths: string[]): string[] => [...new Set(paths.map(nameOf))];

export const MANIFEST_NAMES = namesOf(FORMATS.flatMap(({ manifests }) => manifests));

/** The files and folders whose coming or going can make a folder a plugin. */
export const TELLING_NAMES = namesOf([
  ...MANIFEST_NAMES,
  ...agentPlugins.components.flatMap(({ unit }) => unit?.path ?? []),
]);

/** The names under which clients look for a plugin's parts. */
export const LOADED_NAMES = [
  ...TELLING_NAMES,
  SKILL_FILE,
  '.mcp.json',
  'hooks.json',
  'marketplace.json',
];

/** A folder that has this and no manifest is a skill by itself. */
export const LONE_SKILL_FILE = SKILL_FILE;

export const NEW_SKILLS_FOLDER = SKILLS_FOLDER;

/** The language whose own checks a plugin's file is taken from, if any. */
export function languageOf(file: string): Component['language'] {
  const owner = ownerOf(file);
  return owner?.unit && isWithin(file, owner.unit.path) ? owner.language : undefined;
}

export const declaresServers = (file: string): boolean =>
  ownerOf(file)?.startsPrograms !== undefined;
