import { field, type JsonNode } from '../syntax/json';
import type { Edit } from './change';
import { addMembers } from './json-edits';

export const CODEX_NAMESPACE = 'com.openai';
export const CODEX_FIELDS = ['interface', 'apps', 'hooks'];
export const COPILOT_NAMESPACE = 'com.github.copilot';

/** Sets a value at a path of nested objects, making those that are missing. Nothing when the place is taken. */
export function addAt(
  object: JsonNode,
  [name = '', ...rest]: string[],
  value: unknown,
): Edit | undefined {
  const existing = field(object, name);
  if (!existing)
    return addMembers(
      object,
      { [name]: rest.reduceRight((inner, key) => ({ [key]: inner }), value) },
      object.owner ? 'first' : 'last',
    );
  return existing.type === 'object' && rest.length > 0 ? addAt(existing, rest, value) : undefined;
}
