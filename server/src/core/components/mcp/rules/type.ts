import { editFix, type Fix } from '../../../edits/change';
import { addMembers, changeTo } from '../../../edits/json-edits';
import { remote } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/credentials';
import type { Transport } from '../../../spec/server-entry';
import { field, headOf, type JsonNode, type Member, spotOf } from '../../../syntax/json';
import { nearMiss } from '../../../text/words';
import { fieldMissing } from '../../common/rules/fields';
import type { ServerSubject } from '../server-fields';

const standsForType = ({ name }: Member): boolean =>
  name === 'transport' || nearMiss(name, ['type']) !== undefined;

function addTypeFix(server: JsonNode, transport: Transport): Fix {
  const edit = addMembers(server, { type: transport }, 'first');
  return editFix(`Add "type": "${transport}"`, 'unsafe', server.source, [edit]);
}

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
    if (object.type !== 'object') return;
    const type = field(object, 'type');
    if (transport && type?.value === transport) return;
    const choice = transport ? `"${transport}"` : '"stdio", "streamable-http" or "sse"';
    if (type) {
      const written = typeof type.value === 'string' ? quote(type.value) : 'This';
      const safety = type.items || type.members ? 'manual' : 'unsafe';
      report(spotOf(type), `${written} is not a transport type, so ${cost}. Use ${choice}.`, {
        kind: type.value === 'http' ? 'http' : 'other',
        fixes: [transport && changeTo(type, transport, safety)],
      });
      return;
    }
    // Under another name it is reported as an unknown field.
    if (transport && object.members?.some(standsForType)) return;
    report(headOf(object), `"type" is missing, so ${cost}. Add "type": ${choice}.`, {
      kind: transport ? 'missing' : 'other',
      fixes: [transport && addTypeFix(object, transport)],
    });
  },
};
