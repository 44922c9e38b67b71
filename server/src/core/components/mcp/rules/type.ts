import { editFix } from '../../../edits/change';
import { addMembers, changeTo } from '../../../edits/json-edits';
import { remote } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/credentials';
import { field, headOf, spotOf } from '../../../syntax/json';
import { nearMiss } from '../../../text/words';
import { fieldMissing } from '../../common/rules/fields';
import type { ServerSubject } from '../server-fields';

export const serverType: Rule<ServerSubject, 'http' | 'missing' | 'other'> = {
  id: 'server-type',
  severity: 'error',
  outranks: [fieldMissing],
  summary: "A server's type is missing or unknown.",
  explanation:
    'Every server names its transport: stdio, streamable-http or sse. Clients infer nothing, and do not know the "http" of native formats.',
  spec: 'Agent Plugins §7.2.1',
  bad: remote({ type: 'http' }),
  good: remote({}),
  check({ object, transport, cost }, report) {
    const type = field(object, 'type');
    if (object.type !== 'object' || (type && type.value === transport && transport)) return;
    const choice = transport ? `"${transport}"` : '"stdio", "streamable-http" or "sse"';
    if (type) {
      report(
        spotOf(type),
        `${typeof type.value === 'string' ? quote(type.value) : 'This'} is not a transport type, so ${cost}. Use ${choice}.`,
        {
          kind: type.value === 'http' ? 'http' : 'other',
          fixes: [transport && changeTo(type, transport, 'unsafe')],
        },
      );
      return;
    }
    // Under another name it is reported as an unknown field.
    if (
      transport &&
      object.members?.some(({ name }) => name === 'transport' || nearMiss(name, ['type']))
    )
      return;
    report(headOf(object), `"type" is missing, so ${cost}. Add "type": ${choice}.`, {
      kind: transport ? 'missing' : 'other',
      fixes: [
        transport &&
          editFix(`Add "type": "${transport}"`, 'unsafe', object.source, [
            addMembers(object, { type: transport }, 'first'),
          ]),
      ],
    });
  },
};
