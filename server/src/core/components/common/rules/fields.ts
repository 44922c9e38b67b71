import { editFix, type Fix } from '../../../edits/change';
import {
  addMembers,
  asWritten,
  removeFix,
  removeMember,
  renameFix,
  replaceMember,
} from '../../../edits/json-edits';
import { manifest, server, stdio } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/credentials';
import { field, headOf, type JsonNode, type Member, spotOf } from '../../../syntax/json';
import { fieldsOf, type Schema } from '../../../syntax/schema';
import type { ShapeFault } from '../../../syntax/shape';
import { listed, nearMiss } from '../../../text/words';
import { conversionFix } from '../conversions';
import { meantField, SNAPSHOT_FIELDS } from '../field-names';
import type { ShapeSubject } from '../subjects';

const TYPE_WORDS: Record<string, string> = {
  string: 'a string',
  object: 'an object',
  array: 'a list',
  number: 'a number',
  boolean: 'true or false',
  null: 'null',
};

const looksLikeServer = ({ value }: Member): boolean =>
  ['command', 'url'].some((name) => field(value, name));

/** A server written straight into the top of mcp.json, as some clients allow. */
const isStrayServer = (member: Member, schema: Schema): boolean =>
  fieldsOf(schema).includes('mcpServers') && looksLikeServer(member);

function moveUnderServers(member: Member): Fix | undefined {
  const servers = field(member.parent, 'mcpServers');
  const moved = { [member.name]: asWritten(member.value) };
  if (servers && (servers.type !== 'object' || field(servers, member.name))) return undefined;
  const edits = servers
    ? [addMembers(servers, moved), ...removeMember(member)]
    : [replaceMember(member, 'mcpServers', moved)];
  return editFix('Move under "mcpServers"', 'unsafe', member.source, edits);
}

/** True when an unknown field is the missing one under another name, which makes them one problem. */
function standsIn(shape: ShapeFault[], object: JsonNode, name: string): boolean {
  return shape.some(
    (fault) =>
      fault.kind === 'unknown' &&
      fault.member.parent === object &&
      (meantField(fault.member.name, fault.schema) === name ||
        (name === 'mcpServers' && looksLikeServer(fault.member))),
  );
}

export const fieldMissing: Rule<ShapeSubject> = {
  id: 'field-missing',
  severity: 'error',
  summary: 'A required field is missing.',
  explanation:
    'A manifest needs a name, and mcp.json needs mcpServers. A stdio server needs a command, and a remote one a url.',
  spec: 'Agent Plugins §5.3, §7.2.1',
  bad: server({ type: 'stdio' }),
  good: stdio({}),
  check({ shape, cost }, report) {
    for (const fault of shape) {
      if (fault.kind !== 'missing' || standsIn(shape, fault.object, fault.name)) continue;
      const { object, name } = fault;
      const misspelt = object.members?.find((member) => nearMiss(member.name, [name]));
      report(
        misspelt?.key ?? headOf(object),
        `"${name}" is missing, so ${cost}. ${misspelt ? `Rename ${quote(misspelt.name)}.` : 'Add it.'}`,
        {
          fixes: [
            misspelt && renameFix(misspelt, name),
            name === 'mcpServers' &&
              editFix('Add "mcpServers"', 'safe', object.source, [
                addMembers(object, { mcpServers: {} }),
              ]),
          ],
        },
      );
    }
  },
};

export const fieldType: Rule<ShapeSubject, 'namespace' | 'null' | 'other'> = {
  id: 'field-type',
  severity: 'error',
  summary: 'A value has the wrong JSON type.',
  explanation:
    "Clients convert nothing. A number in env, a null description, or npm's forms of author and repository each invalidate the part they are in.",
  spec: 'Agent Plugins §5.4, §7.2.1, §8.1',
  bad: manifest({ author: 'Finance <team@example.com>' }),
  good: manifest({ author: { name: 'Finance', email: 'team@example.com' } }),
  check({ shape, cost }, report) {
    for (const fault of shape) {
      if (fault.kind !== 'type') continue;
      const { node, schema, label } = fault;
      const wanted = TYPE_WORDS[schema.type ?? ''] ?? 'another type';
      const form =
        schema.properties && node.owner ? `, with ${listed(fieldsOf(schema), 'or')}` : '';
      const remedy =
        node.type === 'null' ? 'Give it a value or leave it out.' : `Write it as ${wanted}${form}.`;
      report(
        spotOf(node),
        `${label} is ${node.type === 'boolean' ? String(node.value) : TYPE_WORDS[node.type]} where ${wanted} belongs, so ${cost}. ${remedy}`,
        {
          kind:
            node.owner?.parent.owner?.name === 'extensions'
              ? 'namespace'
              : node.type === 'null'
                ? 'null'
                : 'other',
          fixes: [
            conversionFix(node, schema),
            node.type === 'null' && node.owner && removeFix(node.owner),
          ],
        },
      );
    }
  },
};

function adviceFor(member: Member, schema: Schema): string {
  const meant = meantField(member.name, schema);
  if (meant !== undefined) return `Did you mean "${meant}"?`;
  if (isStrayServer(member, schema)) return 'Move this server under "mcpServers".';
  if (SNAPSHOT_FIELDS.includes(member.name))
    return 'A client learns this from the running server; it belongs in a snapshot. Remove it.';
  return `Remove it; the fields here are ${listed(fieldsOf(schema))}.`;
}

export const fieldUnknown: Rule<ShapeSubject> = {
  id: 'field-unknown',
  severity: 'error',
  summary: 'mcp.json, a server or the author has a field that does not belong there.',
  explanation:
    "These objects are closed. Another client's timeout or disabled, a field of the other transport, or status and tools copied from a snapshot invalidate the part they are in.",
  spec: 'Agent Plugins §5.4, §7.2.1',
  bad: stdio({ environment: { MODE: 'quiet' } }),
  good: stdio({ env: { MODE: 'quiet' } }),
  check({ shape, cost }, report) {
    for (const fault of shape) {
      if (fault.kind !== 'unknown') continue;
      const { member, schema } = fault;
      const transport = schema.properties?.type?.const;
      const owner =
        typeof transport === 'string'
          ? `a${transport === 'sse' ? 'n' : ''} ${transport} server`
          : (member.parent.owner?.name ?? member.source.file);
      report(
        member.key,
        `${quote(member.name)} is not a field of ${owner}, so ${cost}. ${adviceFor(member, schema)}`,
        {
          fixes: [
            renameFix(member, meantField(member.name, schema)) ??
              (isStrayServer(member, schema) ? moveUnderServers(member) : removeFix(member)),
          ],
        },
      );
    }
  },
};
