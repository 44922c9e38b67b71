import type { JsonSubject } from '../../../components/common/subjects';
import { editFix } from '../../../edits/change';
import { addMembers, renameFix, setValueFix } from '../../../edits/json-edits';
import { manifest, mcp } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { quote } from '../../../secrets/credentials';
import { DRAFTS, schemaUrl, SPECS } from '../../../spec/agent-plugins';
import { field, headOf, membersOf, objectIn, spotOf } from '../../../syntax/json';
import { nearMiss } from '../../../text/words';

const versionIn = (address: unknown): string | undefined =>
  /^https:\/\/agent-plugins\.org\/schemas\/([\w.-]{1,20})\/(?:plugin|mcp)\.schema\.json$/.exec(
    String(address),
  )?.[1];

/** Copilot CLI takes a draft, provided that both files name it. */
const otherFileNames = ({ folder, kind }: JsonSubject, version: string): boolean =>
  versionIn(
    field(objectIn(folder.peek(kind === 'mcp' ? 'plugin.json' : 'mcp.json')), '$schema')?.value,
  ) === version;

export const schemaMissing: Rule<JsonSubject> = {
  id: 'schema-missing',
  severity: 'error',
  summary: 'plugin.json or mcp.json has no $schema.',
  explanation:
    '$schema is no mere editor hint here. It is how a client learns which version of Agent Plugins the file is written for.',
  spec: 'Agent Plugins §5.3, §7.2.1',
  bad: manifest({ $schema: undefined }),
  good: manifest(),
  check({ object, document, kind, spec, cost }, report) {
    if (!object || field(object, '$schema') || document.reliableUntil !== Infinity) return;
    const address = schemaUrl(kind, spec.version);
    const misspelt = membersOf(object).find(({ name }) => nearMiss(name, ['$schema']));
    // In mcp.json the misspelt key is an error itself, and says the same.
    if (misspelt && kind === 'mcp') return;
    report(
      misspelt?.key ?? headOf(object),
      `"$schema" is missing, so ${cost}. Add "$schema": "${address}".`,
      {
        fixes: [
          misspelt
            ? renameFix(misspelt, '$schema')
            : editFix('Add "$schema"', 'safe', object.source, [
                addMembers(object, { $schema: address }, 'first'),
              ]),
        ],
      },
    );
  },
};

export const schemaUnsupported: Rule<JsonSubject> = {
  id: 'schema-unsupported',
  severity: 'error',
  summary: '$schema is not the address of a published version.',
  explanation:
    'Clients compare the address letter by letter with the versions they know, and never download it. Each of the two files has its own address. 1.1.0 is an unpublished draft.',
  spec: 'Agent Plugins §5.2, §7.2.1',
  bad: manifest({ $schema: schemaUrl('plugin', '1.1.0') }),
  good: manifest(),
  check(subject, report) {
    const { object, kind, spec, cost } = subject;
    const node = field(object, '$schema');
    const [address, version] = [schemaUrl(kind, spec.version), versionIn(node?.value)];
    if (
      !node ||
      node.value === address ||
      (kind === 'mcp' && version !== undefined && version !== spec.version)
    )
      return;
    const isDraft = version !== undefined && DRAFTS.includes(version);
    let fault = `${typeof node.value === 'string' ? quote(node.value) : 'This'} is not the address that clients know`;
    if (version !== undefined)
      fault = isDraft
        ? `Agent Plugins ${version} is an unpublished draft`
        : `Agent Plugins has no version ${version}`;
    if (SPECS.some((known) => known.version === version))
      fault = `This is the address for ${kind === 'mcp' ? 'plugin' : 'mcp'}.json`;
    report(spotOf(node), `${fault}, so ${cost}. Use "${address}".`, {
      kind: isDraft
        ? otherFileNames(subject, version)
          ? 'both-draft'
          : 'draft'
        : version && version !== spec.version
          ? 'version'
          : 'other',
      fixes: [setValueFix(`Use the ${spec.version} schema`, 'unsafe', node, address)],
    });
  },
};

export const schemaMismatch: Rule<JsonSubject> = {
  id: 'schema-mismatch',
  severity: 'error',
  summary: 'mcp.json names another version than plugin.json.',
  explanation:
    'Both files must be written for the same version of Agent Plugins. When they differ, the skills still load and the servers do not.',
  spec: 'Agent Plugins §10.1',
  bad: mcp({ $schema: schemaUrl('mcp', '1.1.0') }),
  good: mcp({}),
  check(subject, report) {
    const { object, spec, cost } = subject;
    const node = field(object, '$schema');
    const version = versionIn(node?.value);
    if (!node || version === undefined || version === spec.version) return;
    const fault = DRAFTS.includes(version)
      ? `the unpublished draft ${version}`
      : `version ${version}`;
    report(
      node,
      `This names ${fault}, but both files must name ${spec.version}, so ${cost}. Use "${schemaUrl('mcp', spec.version)}".`,
      {
        kind: DRAFTS.includes(version) && otherFileNames(subject, version) ? 'both-draft' : 'other',
        fixes: [
          setValueFix(
            `Use the ${spec.version} schema`,
            'unsafe',
            node,
            schemaUrl('mcp', spec.version),
          ),
        ],
      },
    );
  },
};
