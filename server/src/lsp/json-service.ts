import path from 'node:path';
import {
  getLanguageService,
  type JSONDocument,
  type LanguageService,
} from 'vscode-json-languageservice';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { PROJECT_FILE, PROJECT_SCHEMA } from '../core/config/project';
import { ALL_RULES } from '../core/formats/all-rules';
import { LATEST } from '../core/spec/agent-plugins';
import { parseJson } from '../core/syntax/json';
import type { Schema } from '../core/syntax/schema';
import { Failure } from '../core/text/failure';
import { MAX_FILE_BYTES } from '../core/text/limits';
import { Source } from '../core/text/source';
import { type Context, openFile, pathOf } from './context';

/** A JSON document with the language service that knows its schema. */
export interface JsonFile {
  service: LanguageService;
  document: TextDocument;
  parsed: JSONDocument;
}

/** The schemas of tool arguments, by document. */
export const argumentSchemas = new Map<string, unknown>();

const services = new WeakMap<object, LanguageService>();

/** The project file's schema, with the rules of this build to complete. */
function withRules(schema: Schema): Schema {
  const properties = Object.fromEntries(
    ALL_RULES.filter(({ severity }) => severity !== 'error').map(({ id, summary }) => [
      id,
      { description: summary, enum: ['off', 'info', 'warning', 'error'] },
    ]),
  );
  return JSON.parse(JSON.stringify(schema), (key, value: Schema) =>
    key === 'rules' ? { ...value, properties } : value,
  ) as Schema;
}

/** A server's schema, without what would render as Markdown, insert a snippet or run a pattern here. */
const asText = (schema: unknown): unknown =>
  JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
    /^(markdown|defaultSnippets$|patternProperties$)/.test(key) ||
    ((key === 'pattern' || key === '$schema') && typeof value === 'string')
      ? undefined
      : value,
  );

function serviceFor(
  schema: object,
  prepare: (schema: Schema) => unknown,
  isOurs: boolean,
): LanguageService {
  let service = services.get(schema);
  if (!service) {
    const text = JSON.stringify(prepare(schema as Schema));
    // Whatever address a file names gets the bundled schema. Nothing is ever fetched.
    service = getLanguageService({
      schemaRequestService: (uri) =>
        Promise.resolve(isOurs || uri === 'pluglens:/schema' ? text : '{}'),
      workspaceContext: { resolveRelativePath: (relative) => relative },
      clientCapabilities: {
        textDocument: { completion: { completionItem: { documentationFormat: ['plaintext'] } } },
      },
    });
    service.configure({ schemas: [{ uri: 'pluglens:/schema', fileMatch: ['*'] }] });
    services.set(schema, service);
  }
  return service;
}

function serviceOf(context: Context, uri: string): LanguageService | undefined {
  const tool = argumentSchemas.get(uri);
  if (tool) return serviceFor(tool, asText, false);
  if (path.basename(pathOf(uri) ?? '') === PROJECT_FILE)
    return serviceFor(PROJECT_SCHEMA, withRules, true);
  const file = openFile(context, uri)?.source.file;
  const schema =
    file === 'plugin.json' ? LATEST.plugin : file === 'mcp.json' ? LATEST.mcp : undefined;
  return schema && serviceFor(schema, (same) => same, true);
}

export function jsonFile(context: Context, uri: string): JsonFile | undefined {
  const document = context.documents.get(uri);
  const service = document && serviceOf(context, uri);
  const text = document?.getText() ?? '';
  if (
    !service ||
    text.length > MAX_FILE_BYTES ||
    parseJson(new Source('', text)) instanceof Failure
  )
    return undefined;
  return { service, document, parsed: service.parseJSONDocument(document) };
}
