import mcp100 from '../../../schemas/1.0.0/mcp.schema.json';
import plugin100 from '../../../schemas/1.0.0/plugin.schema.json';
import skill from '../../../schemas/skill.schema.json';

/** The keywords that rules read from the schemas. */
export interface Schema {
  type?: string;
  description?: string;
  enum?: string[];
  maxLength?: number;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: boolean | Schema;
  items?: Schema;
  definitions?: Record<string, Schema>;
  [keyword: string]: unknown;
}

export type JsonKind = 'plugin' | 'mcp';

export interface Spec extends Record<JsonKind, Schema> {
  version: string;
}

export const LATEST: Spec = { version: '1.0.0', plugin: plugin100, mcp: mcp100 };

/** Published versions. A new one is a folder in schemas/ and an entry here. */
export const SPECS: Spec[] = [LATEST];

/** Versions that exist only as drafts. */
export const DRAFTS = ['1.1.0'];

export const SKILL_SCHEMA: Schema = skill;
export const CLIENT_SKILL_FIELDS: Record<string, Schema> =
  skill.definitions.clientFields.properties;

export const schemaUrl = (kind: JsonKind, version = LATEST.version): string =>
  `https://agent-plugins.org/schemas/${version}/${kind}.schema.json`;

export const specNamedBy = (address: unknown): Spec | undefined =>
  SPECS.find(({ version }) => address === schemaUrl('plugin', version));

export const fieldsOf = (schema: Schema | undefined): string[] =>
  Object.keys(schema?.properties ?? {});

/** Own keys only: the author may well write a field called "constructor". */
export const own = <T>(record: Record<string, T> | undefined, key: string): T | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const recordIn = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
