import { editFix, type Fix } from '../../../edits/change';
import { addMembers, changeTo } from '../../../edits/json-edits';
import { remote } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/masking';
import type { ServerDialect } from '../../../spec/server-dialects';
import type { Transport } from '../../../spec/server-entry';
import { field, headOf, type JsonNode, type Member, spotOf } from '../../../syntax/json';
import { nearMiss } from '../../../text/words';
import { fieldMissing } from '../../common/rules/fields';
import type { ServerSubject } from '../server-fields';

const standsForType = ({ name }: Member): boolean =>
  name === 'transport' || nearMiss(name, ['type']) !== undefined;

function addTypeFix(server: JsonNode, transport: string): Fix {
  const edit = addMembers(server, { type: transport }, 'first');
  return editFix(`Add "type": "${transport}"`, 'unsafe', server.source, [edit]);
}

/** Whether the client takes this entry's `type` as it is. */
function isAccepted({ object, transport, dialect }: ServerSubject): boolean {
  const type = field(object, 'type');
  if (!dialect) return transport !== undefined && type?.value === transport;
  if (!dialect.types) return true;
  if (type) return Object.keys(dialect.types).some((name) => name === type.value);
  return transport === 'stdio' || !dialect.needsTypeForUrl;
}

function spellingOf(transport: Transport | undefined, dialect?: ServerDialect): string | undefined {
  if (!dialect?.types) return transport;
  return Object.entries(dialect.types).find(([, meant]) => meant === transport)?.[0];
}

export const serverType: Rule<ServerSubject, 'http' | 'missing' | 'other'> = {
  id: 'server-type',
  severity: 'error',
  outranks: [fieldMissing],
  summary: "A server's type is missing or unknown.",
  explanation:
    'Every server names its transport: stdio, streamable-http or sse. Portable clients infer nothing, and do not know the "http" of native formats. In its own files, Claude Code needs a type beside a url.',
  spec: 'Agent Plugins §7.2.1',
  bad: remote({ type: 'http' }),
  good: remote({}),
  check(subject, report) {
    const { object, dialect, cost } = subject;
    if (object.type !== 'object' || isAccepted(subject)) return;
    const type = field(object, 'type');
    const transport = spellingOf(subject.transport, dialect);
    const choice = transport ? `"${transport}"` : '"stdio", "streamable-http" or "sse"';
    if (type) {
      const written = typeof type.value === 'string' ? quote(type.value) : 'This';
      const safety = type.items || type.members ? 'manual' : 'unsafe';
      report(spotOf(type), `${written} is not a transport type, so ${cost}. Use ${choice}.`, {
        kind: type.value === 'http' ? 'http' : 'other',
        fixes: [transport !== undefined && changeTo(type, transport, safety)],
      });
      return;
    }
    // Under another name it is reported as an unknown field.
    if (!dialect && transport && object.members?.some(standsForType)) return;
    report(headOf(object), `"type" is missing, so ${cost}. Add "type": ${choice}.`, {
      kind: transport ? 'missing' : 'other',
      fixes: [transport !== undefined && addTypeFix(object, transport)],
    });
  },
};
