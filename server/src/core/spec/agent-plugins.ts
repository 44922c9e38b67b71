import mcp100 from '../../../../schemas/1.0.0/mcp.schema.json';
import plugin100 from '../../../../schemas/1.0.0/plugin.schema.json';
import type { Schema } from '../syntax/schema';

export type JsonKind = 'plugin' | 'mcp';

export interface Spec extends Record<JsonKind, Schema> {
  version: string;
}

export const MANIFEST_FILE = 'plugin.json';
export const MCP_FILE = 'mcp.json';

/** Published versions, the newest first. A new one is a folder in schemas/ and an entry here. */
export const SPECS: [Spec, ...Spec[]] = [{ version: '1.0.0', plugin: plugin100, mcp: mcp100 }];

/** For new plugins. A file that joins an existing plugin takes that plugin's version. */
export const LATEST = SPECS[0];

const DRAFTS = ['1.1.0'];

export const publishedSpec = (version: string | undefined): Spec | undefined =>
  SPECS.find((spec) => spec.version === version);

export const isDraft = (version: string): boolean =>
  DRAFTS.includes(version) && !publishedSpec(version);

const ADDRESS =
  /^https:\/\/agent-plugins\.org\/schemas\/([\w.-]{1,20})\/(?:plugin|mcp)\.schema\.json$/;

/** The version in a `$schema` address, whether or not it is published. */
export const versionIn = (address: unknown): string | undefined =>
  ADDRESS.exec(String(address))?.[1];

export const schemaUrl = (kind: JsonKind, version = LATEST.version): string =>
  `https://agent-plugins.org/schemas/${version}/${kind}.schema.json`;
