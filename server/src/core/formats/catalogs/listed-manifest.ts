// The manifest that a client comes upon when it installs a catalog's entry.
import { posix } from 'node:path';
import type { ListedManifest } from '../../components/catalog/dialect';
import { fieldMissing, fieldType } from '../../components/common/rules/fields';
import { jsonByteOrderMark, jsonSyntax } from '../../components/common/rules/json';
import { pluginNameInvalid } from '../../components/manifest/rules/name';
import { PluginCheck } from '../../engine/check';
import type { Format } from '../../engine/component';
import type { Finding } from '../../engine/finding';
import type { Files } from '../../files/files';
import type { Folder } from '../../files/folder';
import { MANIFEST_FILE } from '../../spec/agent-plugins';
import { objectIn } from '../../syntax/json';
import { Failure } from '../../text/failure';
import { join } from '../../text/paths';
import { agentPlugins } from '../agent-plugins/agent-plugins';
import { versionNamedIn } from '../agent-plugins/spec-of';

/** The faults of an Agent Plugin's manifest for which Codex was seen to refuse it. */
const REFUSED = [jsonSyntax, jsonByteOrderMark, fieldMissing, fieldType, pluginNameInvalid];

/** The files below a folder. What is read through them counts as read by the outer folder. */
function filesBelow(outer: Folder, root: string): Files {
  const { files } = outer;
  const at = (path: string): string => (path === '' ? root : join(root, path));
  return {
    list: (folder) => files.list(at(folder)),
    follow(path) {
      const target = files.follow(at(path));
      if (target instanceof Failure) return target;
      return { ...target, path: posix.relative(root, target.path) };
    },
    read(file, real = file) {
      outer.inputs.add(at(file)).add(at(real));
      return files.read(at(file), at(real));
    },
    executable: (file) => files.executable(at(file)),
    ignored: (path, kind) => files.ignored(at(path), kind),
    isGitSilent: () => files.isGitSilent(),
    remotes: () => files.remotes(),
  };
}

function refusalOf(files: Files, format: Format): Finding | undefined {
  const check = new PluginCheck(files, { formats: [format], listings: [], others: [] });
  const findings = check.partsIn(['manifest']).flatMap((part) => part.findings);
  const rejections = findings.filter(({ effect }) => effect === 'plugin-rejected');
  if (format !== agentPlugins) return rejections[0];
  return rejections.find(
    ({ rule, kind }) => kind !== 'namespace' && REFUSED.some(({ id }) => id === rule),
  );
}

export function listedManifest(
  native: Format,
  folder: Folder,
  root: string,
): ListedManifest | undefined {
  const isPortable = versionNamedIn(folder, join(root, MANIFEST_FILE)) !== undefined;
  const format = isPortable && native.yields ? agentPlugins : native;
  const name = (format.reads ?? format.manifests).find(
    (each) => folder.locate(join(root, each)).kind !== 'missing',
  );
  if (name === undefined) return undefined;
  const file = join(root, name);
  const place = folder.locate(root);
  return {
    file,
    object: objectIn(folder.peek(file)),
    fault: refusalOf(filesBelow(folder, 'real' in place ? place.real : root), format),
    isErrorThere: format === agentPlugins || (!isPortable && format.manifests.includes(name)),
  };
}
