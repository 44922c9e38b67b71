import { editFix, type Fix, insert, replaceFix } from '../../../edits/change';
import { holdsComment, removeMember, removeSpot } from '../../../edits/json-edits';
import { manifest } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/masking';
import { schemaUrl } from '../../../spec/agent-plugins';
import { descendants, type JsonFault, type Member } from '../../../syntax/json';
import { textOf } from '../../../text/source';
import { firstCharacter, removeBomFix } from '../byte-order-mark';
import type { JsonSubject } from '../subjects';
import { fieldMissing } from './fields';

const SYNTAX: Record<string, [fault: string, remedy: string]> = {
  PropertyNameExpected: ['A field name is missing here', 'Add one in double quotes.'],
  ValueExpected: ['A value is missing here', 'Add one.'],
  ColonExpected: ['A colon is missing before this', 'Add it.'],
  CommaExpected: [
    'A comma is missing before this, or a quote inside a text is not escaped',
    'Add the comma, or write the quote as \\".',
  ],
  CloseBraceExpected: ['A closing } is missing', 'Add it.'],
  CloseBracketExpected: ['A closing ] is missing', 'Add it.'],
  EndOfFileExpected: [
    'More follows after the JSON has ended',
    'Check for one closing bracket too many.',
  ],
  UnexpectedEndOfString: ['This text has no closing quote', 'Close it on the same line.'],
  InvalidEscapeCharacter: [
    'This text has a backslash that escapes nothing',
    'Write \\\\, or / in a path.',
  ],
  InvalidUnicode: ['This text has a \\u without four hex digits', 'Write \\\\, or / in a path.'],
  InvalidCharacter: [
    'This text has a raw tab or control character',
    'Write it as an escape, such as \\t.',
  ],
};

/** Before a key or at the end of a line. Elsewhere, as in `1 000`, two values may be one. */
function isSurelyComma({ source, end }: JsonFault): boolean {
  const follows = /[ \t]*(?:[\r\n{[]|\/[/*]|"[^"\r\n]*"\s*:)/y;
  follows.lastIndex = end;
  return follows.test(source.text);
}

function describe(fault: JsonFault): [fault: string, remedy: string, fix?: Fix] {
  const { source } = fault;
  switch (fault.kind) {
    case 'comment':
      return [
        'JSON has no comments',
        'Remove this one.',
        editFix('Remove the comment', 'manual', source, [removeSpot(fault)]),
      ];
    case 'trailing-comma':
      return [
        'JSON allows no comma after the last item',
        'Remove it.',
        replaceFix('Remove the comma', 'safe', fault, ''),
      ];
    case 'missing-comma':
      return [
        'A comma is missing after this',
        'Add it.',
        editFix('Add the comma', isSurelyComma(fault) ? 'safe' : 'unsafe', source, [
          insert(fault.end, ','),
        ]),
      ];
  }
  if (source.text.trim() === '')
    return ['The file is empty', 'Start it with { }; completion offers the rest.'];
  const written = textOf(fault);
  if (/^['‘’“”]/.test(written))
    return ['JSON takes only straight double quotes', 'Replace these quotes with ".'];
  if (written.startsWith('```'))
    return ['This is a Markdown code fence, not JSON', 'Remove both fence lines.'];
  if (written.startsWith('\u00a0'))
    return ['This is a no-break space, which JSON does not allow', 'Type an ordinary space.'];
  const known = SYNTAX[fault.code ?? ''];
  return known ?? ['This is not valid JSON', 'Texts and field names go in double quotes.'];
}

export const jsonSyntax: Rule<JsonSubject, JsonFault['kind']> = {
  id: 'json-syntax',
  severity: 'error',
  outranks: [fieldMissing],
  summary: 'A JSON file that clients read is not valid JSON.',
  explanation:
    'Manifests, catalogs and files of servers or hooks are strict JSON. Comments and trailing commas, which editors often let pass in a file called mcp.json, make a client refuse the whole file.',
  spec: 'Agent Plugins §5.2, §7.2.2',
  bad: { 'plugin.json': `{\n  "$schema": "${schemaUrl('plugin')}",\n  "name": "notes",\n}\n` },
  good: manifest(),
  check({ document, cost }, report) {
    for (const fault of document.faults) {
      const [what, remedy, fix] = describe(fault);
      report(fault, `${what}, so ${cost}. ${remedy}`, { kind: fault.kind, fixes: [fix] });
    }
  },
};

export const jsonByteOrderMark: Rule<JsonSubject> = {
  id: 'json-byte-order-mark',
  severity: 'error',
  outranks: [jsonSyntax],
  summary: 'A JSON file that clients read starts with a byte order mark.',
  explanation:
    'Some Windows tools put three invisible bytes at the start of a UTF-8 file. They are not JSON, and Codex and Copilot CLI refuse the file.',
  spec: 'Agent Plugins §5.2, §7.2.2',
  bad: { 'plugin.json': `\uFEFF${String(manifest()['plugin.json'])}` },
  good: manifest(),
  check({ document: { source }, cost }, report) {
    if (!source.bom) return;
    report(
      firstCharacter(source),
      `The file starts with an invisible byte order mark, so ${cost}. Save it as UTF-8 without one.`,
      { fixes: [removeBomFix(source)] },
    );
  },
};

function removeIgnoredFix(ignored: Member, kept: Member): Fix {
  const isSame = textOf(kept.value) === textOf(ignored.value);
  return {
    title: 'Remove this ignored value',
    safety: isSame && !holdsComment(ignored) ? 'safe' : 'manual',
    changes: () => [{ kind: 'edit', source: ignored.source, edits: removeMember(ignored) }],
  };
}

export const jsonRepeatedKey: Rule<JsonSubject, 'top' | 'inner'> = {
  id: 'json-repeated-key',
  severity: 'warning',
  summary: 'A JSON object has the same key twice.',
  explanation:
    'Most clients keep the last value and silently drop the earlier ones, a whole server included. Codex refuses such a manifest.',
  spec: 'RFC 8259 §4',
  bad: {
    'plugin.json': `{\n  "$schema": "${schemaUrl('plugin')}",\n  "name": "notes",\n  "version": "1.0.0",\n  "version": "1.1.0"\n}\n`,
  },
  good: manifest({ version: '1.1.0' }),
  check({ document: { root, source } }, report) {
    if (!root) return;
    for (const object of descendants(root)) {
      const kind = object === root ? 'top' : 'inner';
      for (const member of object.members ?? []) {
        const last = object.fields?.get(member.name);
        if (!last || last === member) continue;
        const line = source.position(last.start).line + 1;
        report(
          member.key,
          `${quote(member.name)} appears again on line ${line}, so this value is ignored. Keep one of them.`,
          { kind, fixes: [removeIgnoredFix(member, last)] },
        );
      }
    }
  },
};
