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
  /** Alternatives, each of another type. */
  oneOf?: Schema[];
  definitions?: Record<string, Schema>;
  [keyword: string]: unknown;
}

export const fieldsOf = (schema: Schema | undefined): string[] =>
  Object.keys(schema?.properties ?? {});
