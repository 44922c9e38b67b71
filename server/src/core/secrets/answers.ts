// Tells the masker what kind of text stands at each place in a server's answers.
import { isRecord } from '../text/records';
import type { Masker, TextKind } from './masking';

type Item = Record<string, unknown>;

/** Fields that hold a value, or words for a reader. */
const DATA_FIELDS = new Set([
  'description',
  'title',
  'default',
  'examples',
  'example',
  '$comment',
  '_meta',
]);
/** Fields that a call or a validator depends on. */
const NAME_FIELDS = new Set([
  'name',
  'uri',
  'uriTemplate',
  'mimeType',
  'type',
  'enum',
  'const',
  'required',
  'dependentRequired',
  'format',
  'pattern',
  '$ref',
  '$id',
  '$anchor',
  '$schema',
  'x-mcp-header',
]);
/** Fields whose keys are the server's own names, even one such as "default". */
const NAMING_FIELDS = new Set([
  'properties',
  'patternProperties',
  'dependentSchemas',
  'dependencies',
  '$defs',
  'definitions',
]);
/** The protocol's own keys in a result, which a secret such as "text" must not change. */
const RESULT_FIELDS = new Set([
  'content',
  'structuredContent',
  'isError',
  'type',
  'text',
  'data',
  'blob',
  'mimeType',
  'resource',
  'uri',
  'name',
]);

/** Masks the keys too. Two that are masked alike both stay. */
function mapRecord(
  record: Item,
  maskKey: (key: string) => string,
  maskValue: (value: unknown, key: string) => unknown,
): Item {
  const entries = new Map<string, unknown>();
  for (const [key, value] of Object.entries(record)) {
    const masked = maskKey(key);
    const free = entries.has(masked) ? `${masked} (${entries.size + 1})` : masked;
    entries.set(free, maskValue(value, key));
  }
  return Object.fromEntries(entries);
}

type MaskText = (text: string, kind: TextKind, holder?: string) => string;

/** A value that is of one kind throughout. */
function maskAll(value: unknown, kind: TextKind, holder: string, mask: MaskText): unknown {
  if (typeof value === 'string') return mask(value, kind, holder);
  if (typeof value === 'number') {
    const masked = mask(String(value), kind);
    return masked === String(value) ? value : masked;
  }
  if (Array.isArray(value)) return value.map((item) => maskAll(item, kind, holder, mask));
  if (!isRecord(value)) return value;
  return mapRecord(
    value,
    (key) => mask(key, kind),
    (each, key) => maskAll(each, kind, key, mask),
  );
}

/** A definition or a schema. `parameter` is the name of what it describes. */
function maskDefinition(value: unknown, parameter: string, mask: MaskText): unknown {
  if (Array.isArray(value)) return value.map((item) => maskDefinition(item, parameter, mask));
  // A limit such as "maximum" has to stay a number.
  if (!isRecord(value))
    return maskAll(value, typeof value === 'number' ? 'name' : 'data', '', mask);
  const maskName = (name: string): string => mask(name, 'name');
  return mapRecord(value, maskName, (each, key) => {
    if (DATA_FIELDS.has(key)) return maskAll(each, 'data', parameter, mask);
    if (NAME_FIELDS.has(key)) return maskAll(each, 'name', '', mask);
    if (!NAMING_FIELDS.has(key) || !isRecord(each)) return maskDefinition(each, parameter, mask);
    return mapRecord(each, maskName, (schema, name) => maskDefinition(schema, name, mask));
  });
}

/** A tool, prompt or resource as it may be shown. `exposed` is its first name that holds a credential, masked. */
export function maskOffer(offer: Item, masker: Masker): { shown: Item; exposed?: string } {
  let exposed: string | undefined;
  const shown = maskDefinition(offer, '', (text, kind, holder) => {
    const masked = masker.mask(text, kind, holder);
    if (kind === 'name' && masked !== text) exposed ??= masked;
    return masked;
  }) as Item;
  return { shown, exposed };
}

/** A result, one of its content blocks, or the resource in a block. */
function maskEnvelope(value: unknown, mask: MaskText): unknown {
  if (Array.isArray(value)) return value.map((item) => maskEnvelope(item, mask));
  if (!isRecord(value)) return maskAll(value, 'data', '', mask);
  const isMedia = value.type === 'image' || value.type === 'audio';
  return mapRecord(
    value,
    (key) => (RESULT_FIELDS.has(key) ? key : mask(key, 'data')),
    (each, key) => {
      if (key === 'content' || key === 'resource') return maskEnvelope(each, mask);
      // Base64 holds any short secret by chance, and masking it would break the picture.
      const isBinary = key === 'blob' || (isMedia && key === 'data');
      const isFixed = isBinary || key === 'type' || key === 'mimeType';
      return maskAll(each, isFixed ? 'name' : 'data', '', mask);
    },
  );
}

export const maskResult = (result: Item, masker: Masker): Item =>
  maskEnvelope(result, masker.mask.bind(masker)) as Item;
