// Where a plugin's hooks are, for one client.
import type { PluginContext } from '../../engine/component';
import { MANIFEST_FILE } from '../../spec/agent-plugins';
import { field, type JsonNode, type JsonString, objectIn } from '../../syntax/json';
import { climbsOut } from '../../text/paths';
import { manifestObject, pathFromRoot, pathNodes } from '../common/declared';
import { isAbsent } from '../common/unusable';
import type { HookPlaces } from './dialect';

export interface HookSources {
  files: string[];
  /** Hooks that are written out in a manifest. */
  inline: JsonNode[];
  /** The paths that the manifest names, usable or not. */
  named: JsonString[];
}

function declaration(context: PluginContext, places: HookPlaces): JsonNode | undefined {
  if (!places.declared) return undefined;
  if (places.namespace === undefined) return field(manifestObject(context), 'hooks');
  const extensions = field(objectIn(context.folder.peek(MANIFEST_FILE)), 'extensions');
  return field(field(extensions, places.namespace), 'hooks');
}

/** Codex takes events without their wrapper for no declaration at all. */
const isUnderstood = (inline: JsonNode, places: HookPlaces): boolean =>
  places.inline !== 'wrapped' || inline.fields?.size === 0 || field(inline, 'hooks') !== undefined;

export function hookSources(context: PluginContext, places: HookPlaces): HookSources {
  const { folder } = context;
  const written = declaration(context, places);
  const value = written?.items && !places.takesLists ? undefined : written;
  const inline = (value?.items ?? [value]).filter(
    (node): node is JsonNode => node?.type === 'object',
  );
  const named = pathNodes(value);
  const paths = named
    .filter((node) => !places.needsDot || node.value.startsWith('./'))
    .map((node) => pathFromRoot(node.value))
    .filter((path) => !climbsOut(path));
  const present = paths.filter((path) => folder.locate(path).kind === 'file');

  const hasPaths = (places.fallsBack ? present : paths).length > 0;
  const declares = hasPaths || inline.some((node) => isUnderstood(node, places));
  const defaults = declares && places.declared === 'replace' ? [] : places.files;
  const usual = defaults.filter((file) => !isAbsent(folder.locate(file))).slice(0, 1);
  return { files: [...new Set([...usual, ...present])], inline, named };
}
