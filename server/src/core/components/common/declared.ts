// What a native manifest declares.
import type { PluginContext } from '../../engine/component';
import { type JsonNode, objectIn } from '../../syntax/json';

/** The manifest that the format's client reads here, if there is one. */
export function manifestFile({ folder, format, site }: PluginContext): string | undefined {
  const [own] = site.formats;
  const isPortable = (file: string): boolean =>
    own.kind === 'portable' && own.manifests.includes(file);
  const tried = format.reads ?? format.manifests;
  return tried.find((file) => !isPortable(file) && folder.locate(file).kind !== 'missing');
}

/** That manifest's top-level object, when it is sound enough to consult. */
export function manifestObject(context: PluginContext): JsonNode | undefined {
  const file = manifestFile(context);
  return file === undefined ? undefined : objectIn(context.folder.peek(file));
}
