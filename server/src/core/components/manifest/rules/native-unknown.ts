import { renameFix } from '../../../edits/json-edits';
import { native } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/masking';
import { field, type JsonNode, type Member, membersOf } from '../../../syntax/json';
import { fieldsOf, type Schema } from '../../../syntax/schema';
import { listed, nearMiss } from '../../../text/words';
import type { NativeSubject } from '../native-dialect';

interface Unknown {
  member: Member;
  meant?: string;
}

/** Codex takes `websiteUrl` as well as `websiteURL`. */
const usualSpelling = (name: string): string => name.replace(/Url$/, 'URL');

function unknownIn(object: JsonNode | undefined, schema: Schema | undefined): Unknown[] {
  const known = fieldsOf(schema);
  if (known.length === 0) return [];
  const absent = known.filter((name) => !field(object, name));
  const members = membersOf(object).filter(({ name }) => !known.includes(usualSpelling(name)));
  return members.map((member) => ({ member, meant: nearMiss(member.name, absent) }));
}

function unknownFields({ object, dialect: { schema } }: NativeSubject): Unknown[] {
  const inner = unknownIn(field(object, 'interface'), schema.properties?.interface);
  const all = [...unknownIn(object, schema), ...inner];
  // These are for editors and readers, and a required one that is misspelt counts as missing.
  return all.filter(
    ({ member, meant = '' }) => !/^[$_]/.test(member.name) && !schema.required?.includes(meant),
  );
}

export const manifestFieldMisspelt: Rule<NativeSubject> = {
  id: 'manifest-field-misspelt',
  severity: 'warning',
  summary: "A field of a native manifest is nearly one of its client's.",
  explanation: 'The plugin loads, but without whatever that field declares.',
  spec: 'Observed in clients',
  bad: native({ descripton: 'Sums up invoices' }),
  good: native({ description: 'Sums up invoices' }),
  check(subject, report) {
    for (const { member, meant } of unknownFields(subject)) {
      if (meant === undefined) continue;
      report(
        member.key,
        `${quote(member.name)} is not a field that ${subject.format.name} knows, so it has no effect. Did you mean "${meant}"?`,
        { fixes: [renameFix(member, meant)] },
      );
    }
  },
};

export const manifestFieldUnrecognised: Rule<NativeSubject> = {
  id: 'manifest-field-unrecognised',
  severity: 'info',
  summary: 'A native manifest has fields that its client is not known to read.',
  explanation:
    'The plugin loads. Clients add fields often, so the field may be newer than Pluglens, or be meant for another tool.',
  spec: 'Observed in clients',
  bad: native({ mascot: 'owl' }),
  good: native(),
  check(subject, report) {
    const unknown = unknownFields(subject).filter(({ meant }) => meant === undefined);
    const [first] = unknown;
    if (!first) return;
    const names = listed(
      unknown.map(({ member }) => quote(member.name)),
      'or',
    );
    const say = (fields: string): string =>
      `${subject.format.name} is not known to read ${fields}. The plugin loads all the same.`;
    const cases = unknown.map(({ member }) => ({
      at: member.key,
      message: say(quote(member.name)),
    }));
    report(first.member.key, say(names), { cases });
  },
};
