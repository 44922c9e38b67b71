import { changeTo } from '../../../edits/json-edits';
import { versionFixes } from '../../../edits/version-edits';
import type { Subject } from '../../../engine/component';
import { json, manifest } from '../../../engine/examples';
import type { Report, Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/masking';
import { MANIFEST_FILE } from '../../../spec/agent-plugins';
import { type JsonNode, type JsonString, objectIn, stringField } from '../../../syntax/json';
import { isLegalName } from '../../../text/names';
import { highestVersion } from '../../../text/versions';
import { manifestsIn, nameIn } from '../../manifest-files';
import { versionsOf } from '../versions';

const fieldsOf = (objects: (JsonNode | undefined)[], name: string): JsonString[] =>
  objects.flatMap((object) => stringField(object, name) ?? []);

const difference = (theirs: JsonString, ours: JsonString): string =>
  `${quote(theirs.value)} here and ${quote(ours.value)} in ${ours.source.file}`;

function reportNames(ours: JsonString | undefined, names: JsonString[], report: Report): void {
  if (!ours || !isLegalName(ours.value, 'plugin')) return;
  for (const theirs of names) {
    const wanted = nameIn(theirs.source.file, ours.value);
    if (theirs.value === ours.value || theirs.value === wanted) continue;
    report(
      theirs,
      `The name is ${difference(theirs, ours)}, so this client's users know the plugin by another name. Bring them in line.`,
      { fixes: [changeTo(theirs, wanted, 'unsafe')] },
    );
  }
}

/** Without a source to follow, those that lag behind are the ones to report. */
function leaderOf(versions: JsonString[]): JsonString | undefined {
  const highest = highestVersion(versions.map(({ value }) => value));
  return versions.find(({ value }) => value === highest) ?? versions[0];
}

export const driftManifest: Rule<Subject> = {
  id: 'drift-manifest',
  severity: 'warning',
  summary: "A plugin's manifests disagree on its version, or a native one on plugin.json's name.",
  explanation:
    'Users of that client get the plugin under another name, or miss an update. The manifests of all clients count, such as .devin-plugin/plugin.json. Descriptions may differ. The automatic fix raises every version to the highest; only the editor offers to lower one.',
  spec: 'Agent Plugins §5.1',
  bad: {
    ...manifest({ version: '1.1.0' }),
    '.claude-plugin/plugin.json': json({ name: 'notes', version: '1.0.0' }),
  },
  good: {
    ...manifest({ version: '1.1.0' }),
    '.claude-plugin/plugin.json': json({ name: 'notes', version: '1.1.0' }),
  },
  check({ folder, site }, report) {
    const isPortable = site.formats[0].kind === 'portable';
    const portable = isPortable ? objectIn(folder.peek(MANIFEST_FILE)) : undefined;
    // While plugin.json is half typed, the findings would jump between the other files.
    if (isPortable && !portable) return;
    const objects = manifestsIn(folder).map(({ object }) => object);
    reportNames(stringField(portable, 'name'), fieldsOf(objects, 'name'), report);

    const versions = fieldsOf(objects, 'version');
    const ours = stringField(portable, 'version') ?? leaderOf(versions);
    if (!ours) return;
    for (const theirs of versions.filter(({ value }) => value !== ours.value)) {
      report(
        theirs,
        `The version is ${difference(theirs, ours)}, so this client's users see another version. Bring them in line.`,
        { fixes: versionFixes(versionsOf(folder), [ours.value, theirs.value]) },
      );
    }
  },
};
