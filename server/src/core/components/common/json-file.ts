// Reading and checking any JSON file that a client loads.
import type { Subject } from '../../engine/component';
import type { RuleModule } from '../../engine/rule';
import type { Reliability } from '../../engine/run-rules';
import type { Folder } from '../../files/folder';
import { type JsonDocument, type JsonNode, parseJson } from '../../syntax/json';
import type { Schema } from '../../syntax/schema';
import { faultyField, type ShapeFault, shapeFaults } from '../../syntax/shape';
import { Failure } from '../../text/failure';
import * as fields from './rules/fields';
import * as json from './rules/json';
import type { JsonSubject } from './subjects';

/** How one format writes one JSON file. */
export interface JsonDialect {
  file: string;
  schema(folder: Folder): Schema;
  /** Whether a fault of this top-level field is left to the format's own rules. */
  excuses(field: string, fault: ShapeFault): boolean;
  rules: RuleModule<JsonSubject>[];
}

export const JSON_RULES: RuleModule<JsonSubject>[] = [json, fields];

export function readJson(folder: Folder, file: string): JsonDocument | Failure {
  const source = folder.read(file);
  return source instanceof Failure ? source : parseJson(source);
}

function faultsIn(root: JsonNode, dialect: JsonDialect, folder: Folder): ShapeFault[] {
  return shapeFaults(root, dialect.schema(folder), root.source.file).filter((fault) => {
    const name = faultyField(fault, root);
    return name === undefined || !dialect.excuses(name, fault);
  });
}

export function jsonSubject(
  base: Subject,
  dialect: JsonDialect,
  document: JsonDocument,
): JsonSubject {
  const { root } = document;
  const shape = root ? faultsIn(root, dialect, base.folder) : [];
  return { ...base, document, shape, object: root?.type === 'object' ? root : undefined };
}

/** After a syntax error the tree is a guess, and a field may only seem to be missing. */
export function reliableIn({ reliableUntil }: JsonDocument): Reliability {
  return (rule, at) => {
    if (reliableUntil === Infinity || rule === json.jsonSyntax) return true;
    return rule !== fields.fieldMissing && at.end < reliableUntil;
  };
}
