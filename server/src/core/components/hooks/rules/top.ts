import { type Fix } from '../../../edits/change';
import { asWritten, holdsComment, renameFix, setValueFix } from '../../../edits/json-edits';
import type { Rule } from '../../../engine/rule';
import { field, type JsonNode, type Member, membersOf, spotOf } from '../../../syntax/json';
import { json, native } from '../../../engine/examples';
import { nearMiss } from '../../../text/words';
import { eventsOf } from '../dialect';
import { EVENTS, hooksFile, SPEC } from '../examples';
import type { TopSubject } from '../subjects';

const asObject = (members: Member[]): object =>
  Object.fromEntries(members.map(({ name, value }) => [name, asWritten(value)]));

/** Other fields, such as a description or a version, stay at the top. */
function wrapFix(top: JsonNode, eventNames: readonly string[]): Fix | undefined {
  const title = 'Wrap the events in "hooks"';
  const isEvent = ({ name, value }: Member): boolean =>
    eventNames.includes(name) || value.items !== undefined;
  const members = membersOf(top);
  const others = members.filter((member) => !isEvent(member));
  if (others.length === 0) return setValueFix(title, 'unsafe', top, { hooks: asWritten(top) });
  // Writing the fields anew would lose a comment or a repeated key.
  if (holdsComment(top) || top.members?.length !== top.fields?.size) return undefined;
  const hooks = asObject(members.filter(isEvent));
  return setValueFix(title, 'unsafe', top, { ...asObject(others), hooks });
}

export const hooksWrapper: Rule<TopSubject> = {
  id: 'hooks-wrapper',
  severity: 'error',
  summary: 'The events are not where the client expects them, inside or outside "hooks".',
  explanation:
    'In a file, the events go inside an object named hooks. In a manifest, Claude Code and Copilot CLI take the events themselves, and Codex takes that wrapper once more.',
  spec: SPEC,
  bad: hooksFile(EVENTS),
  good: hooksFile({ hooks: EVENTS }),
  check({ top, isWrapped, dialect, cost }, report) {
    const wrapper = field(top, 'hooks');
    if (!isWrapped) {
      if (!wrapper?.owner || !wrapper.fields) return;
      const isAlone = top.fields?.size === 1 && !holdsComment(top);
      report(
        wrapper.owner.key,
        `The events are inside a second "hooks", so ${cost}. Take them out of it.`,
        {
          fixes: [
            isAlone && setValueFix('Remove the inner "hooks"', 'unsafe', top, asWritten(wrapper)),
          ],
        },
      );
      return;
    }
    if (wrapper) return;
    const members = membersOf(top);
    const misspelt = members.find(({ name }) => nearMiss(name, ['hooks']));
    if (misspelt) {
      report(misspelt.key, `"hooks" is missing, so ${cost}. Rename this field.`, {
        fixes: [renameFix(misspelt, 'hooks')],
      });
      return;
    }
    const event = members.find(({ name }) => eventsOf(dialect).includes(name));
    if (!event) return;
    report(event.key, `The events are not inside "hooks", so ${cost}. Wrap them in "hooks": { }.`, {
      fixes: [wrapFix(top, eventsOf(dialect))],
    });
  },
};

const versioned = (version: number): Record<string, string> => ({
  'hooks.json': json({ version, hooks: EVENTS }),
});

export const hooksVersion: Rule<TopSubject> = {
  id: 'hooks-version',
  severity: 'error',
  summary: 'A hooks file has a version that its client does not know.',
  explanation:
    "The version is that of the file's format, not of the plugin. Copilot CLI knows only 1.",
  spec: SPEC,
  bad: { ...native({}, '.plugin/plugin.json'), ...versioned(2) },
  good: { ...native({}, '.plugin/plugin.json'), ...versioned(1) },
  check({ top, isWrapped, dialect, cost }, report) {
    const known = dialect.schema.properties?.version?.const;
    const version = field(top, 'version');
    if (!isWrapped || typeof known !== 'number') return;
    if (version?.type !== 'number' || version.value === known) return;
    report(spotOf(version), `This format has only version ${known}, so ${cost}. Write ${known}.`, {
      fixes: [setValueFix(`Change to ${known}`, 'unsafe', version, known)],
    });
  },
};
