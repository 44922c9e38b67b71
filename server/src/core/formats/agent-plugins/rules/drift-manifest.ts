import { changeTo } from '../../../edits/json-edits';
import { json, manifest } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/masking';
import { stringField } from '../../../syntax/json';
import { isLegalName } from '../../../text/names';
import type { PackageSubject } from '../package-subject';

export const driftManifest: Rule<PackageSubject> = {
  id: 'drift-manifest',
  severity: 'warning',
  summary: "A native manifest's name or version differs from plugin.json.",
  explanation:
    'Users of that client get the plugin under another name, or miss an update. Descriptions may differ.',
  spec: 'Agent Plugins §5.1',
  bad: {
    ...manifest({ version: '1.1.0' }),
    '.claude-plugin/plugin.json': json({ name: 'notes', version: '1.0.0' }),
  },
  good: {
    ...manifest({ version: '1.1.0' }),
    '.claude-plugin/plugin.json': json({ name: 'notes', version: '1.1.0' }),
  },
  check({ manifest: portable, natives }, report) {
    for (const name of ['name', 'version']) {
      const ours = stringField(portable, name);
      if (!ours) continue;
      if (name === 'name' && !isLegalName(ours.value, 'plugin')) continue;
      const cost = name === 'name' ? 'know the plugin by another name' : 'see another version';
      for (const native of natives) {
        const theirs = stringField(native.object, name);
        if (!theirs || theirs.value === ours.value) continue;
        const difference = `${quote(theirs.value)} here and ${quote(ours.value)} in plugin.json`;
        report(
          theirs,
          `The ${name} is ${difference}, so this client's users ${cost}. Bring them in line.`,
          { fixes: [changeTo(theirs, ours.value, 'unsafe')] },
        );
      }
    }
  },
};
