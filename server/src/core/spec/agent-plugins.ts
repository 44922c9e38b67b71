import mcp100 from '../../../../schemas/1.0.0/mcp.schema.json';
import plugin100 from '../../../../schemas/1.0.0/plugin.schema.json';
import skill from '../../../../schemas/skill.schema.json';
import type { Schema } from '../syntax/schema';

export type JsonKind = 'plugin' | 'mcp';

export interface Spec extends Record<JsonKind, Schema> {
  version: string;
}

export const LATEST: Spec = { version: '1.0.0', plugin: plugin100, mcp: mcp100 };

/** Published versions. A new one is a folder in schemas/ and an entry here. */
export const SPECS: Spec[] = [LATEST];

/** Versions that exist only as drafts. */
export const DRAFTS = ['1.1.0'];

export const schemaUrl = (kind: JsonKind, version = LATEST.version): string =>
  `https://agent-plugins.org/schemas/${version}/${kind}.schema.json`;

export const specNamedBy = (address: unknown): Spec | undefined =>
  SPECS.find(({ version }) => address === schemaUrl('plugin', version));
