// The manifest that a client comes upon when it installs a catalog's entry.
import type { ListedManifest } from '../../components/catalog/dialect';
import { fieldMissing, fieldType } from '../../components/common/rules/fields';
import { jsonByteOrderMark, jsonSyntax } from '../../components/common/rules/json';
import { pluginNameInvalid } from '../../components/manifest/rules/name';
import { PluginCheck } from '../../engine/check';
import type { Format } from '../../engine/component';
import type { Finding } from '../../engine/finding';
import { filesBelow } from '../../files/below';
import type { Folder } from '../../files/folder';
import { MANIFEST_FILE } from '../../spec/agent-plugins';
import { objectIn } from '../../syntax/json';
import { join } from '../../text/paths';
import { agentPlugins } from '../agent-plugins/agent-plugins';
import { versionNamedIn } from '../agent-plugins/spec-of';

/** The faults of an Agent Plugin's manifest for which Codex was seen to refuse it. */
function stopsCodex({ rule, kind }: Finding): boolean {
  const rules = [jsonSyntax, jsonByteOrderMark, fieldMissing, fieldType, pluginNameInvalid];
  return kind !== 'namespace' && rules.some(({ id }) => id === rule);
}

/** Claude Code loads nothing by that manifest, yet its installer reads it for want of its own. */
function stopsClaudeCode({ rule, kind }: Finding): boolean {
  if (rule === fieldType.id) return kind === 'identity';
  if (rule === pluginNameInvalid.id) return kind === 'blank';
  return rule === jsonSyntax.id || rule === fieldMissing.id;
}

function rejectionsOf(folder: Folder, root: string, format: Format): Finding[] {
  const place = folder.locate(root);
  const files = filesBelow(folder, 'real' in place ? place.real : root);
  const check = new PluginCheck(files, { formats: [format], listings: [], others: [] });
  const findings = check.partsIn(['manifest']).flatMap((part) => part.findings);
  return findings.filter(({ effect }) => effect === 'plugin-rejected');
}

function portableManifest(native: Format, folder: Folder, root: string): ListedManifest {
  const file = join(root, MANIFEST_FILE);
  const rejections = rejectionsOf(folder, root, agentPlugins);
  if (!native.yields) return { file, fault: rejections.find(stopsClaudeCode), isErrorThere: true };
  const object = objectIn(folder.peek(file));
  return { file, object, fault: rejections.find(stopsCodex), isErrorThere: true };
}

export function listedManifest(
  native: Format,
  folder: Folder,
  root: string,
): ListedManifest | undefined {
  const isPortable = versionNamedIn(folder, join(root, MANIFEST_FILE)) !== undefined;
  const name = (native.reads ?? native.manifests).find(
    (each) => folder.locate(join(root, each)).kind !== 'missing',
  );
  if (isPortable && (native.yields || name === undefined))
    return portableManifest(native, folder, root);
  if (name === undefined) return undefined;
  const file = join(root, name);
  return {
    file,
    object: objectIn(folder.peek(file)),
    fault: rejectionsOf(folder, root, native)[0],
    isErrorThere: !isPortable && native.manifests.includes(name),
  };
}
