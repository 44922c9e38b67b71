import { changeTo } from '../../../edits/json-edits';
import { manifest } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/masking';
import { stringField } from '../../../syntax/json';
import { NAME_GRAMMAR, nameFaults, nearestName } from '../../../text/names';
import { listed } from '../../../text/words';
import type { JsonSubject } from '../../common/subjects';

export const pluginNameInvalid: Rule<JsonSubject, 'blank' | 'other'> = {
  id: 'plugin-name-invalid',
  severity: 'error',
  summary: "The plugin's name is not one that clients accept.",
  explanation:
    'A name has 1 to 64 lower-case letters, digits, hyphens and periods. It starts and ends with a letter or digit, and has no two hyphens or two periods in a row. With any other name, Copilot CLI reports a successful install and loads nothing.',
  spec: 'Agent Plugins §5.5',
  bad: manifest({ name: 'Invoice_Ops' }),
  good: manifest({ name: 'invoice-ops' }),
  check({ object, cost }, report) {
    const name = stringField(object, 'name');
    if (!name) return;
    const faults = nameFaults(name.value, 'plugin');
    if (faults.length === 0) return;
    const label = name.value ? quote(name.value) : 'The name';
    const nearest = nearestName(name.value, 'plugin');
    const remedy = nearest ? `Use "${nearest}".` : NAME_GRAMMAR.plugin;
    report(name, `${label} ${listed(faults)}, so ${cost}. ${remedy}`, {
      kind: /^$| /.test(name.value) ? 'blank' : 'other',
      fixes: [nearest !== undefined && changeTo(name, nearest, 'unsafe')],
    });
  },
};
