import type { Hover } from 'vscode-languageserver/node';
import type { SkillSubject } from '../../core/components/skills/skill-subject';
import { CLIENT_SKILL_FIELDS, SKILL_SCHEMA } from '../../core/spec/agent-skills';
import { isExpanded, placeholdersIn } from '../../core/spec/placeholders';
import { objectIn, stringAt, within } from '../../core/syntax/json';
import { own } from '../../core/text/records';
import { holds, rangeOf, type Spot } from '../../core/text/source';
import { figure } from '../../core/text/words';
import {
  type Context,
  escapeMarkdown,
  offsetIn,
  openFile,
  type OpenFile,
  skillIn,
} from '../context';
import { jsonFile } from '../json-service';
import { PLACEHOLDERS, serverFieldOf } from './server-strings';

const hover = (at: Spot, ...paragraphs: string[]): Hover => ({
  range: rangeOf(at),
  contents: { kind: 'markdown', value: paragraphs.map(escapeMarkdown).join('\n\n') },
});

function placeholderHover(
  { servers }: Context,
  { source, plugin: { root } }: OpenFile,
  offset: number,
): Hover | undefined {
  const object = source.file === 'mcp.json' ? objectIn(source) : undefined;
  const node = stringAt(object, offset);
  const found =
    node &&
    placeholdersIn(node.value)
      .filter(isExpanded)
      .find(({ start, end }) => holds(within(node, start, end), offset));
  const meaning = own(PLACEHOLDERS, found?.text ?? '');
  if (!node || !found || !meaning || (serverFieldOf(object, node) ?? 'command') === 'command')
    return undefined;
  const here = found.name === 'PLUGIN_ROOT' ? root : [...servers.of(root).values()][0]?.dataDir;
  return hover(
    within(node, found.start, found.end),
    meaning,
    here
      ? `Here: ${here}`
      : "Here: a folder in the editor's own storage, made when a server first starts.",
  );
}

function skillHover(
  { plugin }: OpenFile,
  { fields, place }: SkillSubject,
  offset: number,
): Hover | undefined {
  const field = [...fields.values()].find(
    ({ key, value }) => key.start <= offset && offset <= value.end,
  );
  const meaning =
    field &&
    (own(SKILL_SCHEMA.properties, field.name) ?? own(CLIENT_SKILL_FIELDS, field.name))?.description;
  if (!field || !meaning) return undefined;
  const {
    description = '',
    startupTokens = 0,
    bodyTokens = 0,
  } = plugin.check.skillParts(place)[0]?.skill ?? {};
  const cost = `The description has ${figure([...description].length)} of 1,024 characters. Estimated tokens: ${figure(startupTokens)} at start-up, and ${figure(bodyTokens)} more when the skill is chosen.`;
  return hover(
    { ...field.key, end: field.value.end },
    meaning,
    ...(SKILL_SCHEMA.required?.includes(field.name) ? [cost] : []),
  );
}

export function registerHover(context: Context): void {
  context.connection.onHover(({ textDocument: { uri }, position }) => {
    const file = openFile(context, uri);
    const skill = file && skillIn(file);
    if (skill) return skillHover(file, skill, offsetIn(file, position));
    const json = jsonFile(context, uri);
    return (
      (file && json && placeholderHover(context, file, offsetIn(file, position))) ??
      json?.service.doHover(json.document, position, json.parsed)
    );
  });
}
