import { skill } from '../../../engine/examples';
import type { Rule } from '../../../engine/rule';
import { valueSpot } from '../../../syntax/frontmatter';
import { estimateTokens, figure } from '../../../text/words';
import type { SkillSubject } from '../skill-subject';

const TEMPLATE =
  /^\W*(TODO|TBD|FIXME)\b(?![ -](list|item|app|comment|track|manage))|^\W*(todo|tbd)\W*$|lorem ipsum|^(replace (this )?with|describe (what|your|the skill)|(a )?(brief|short|clear) description|description (of|goes) |(your|add a|skill) description|what this skill does)/i;
const ENGLISH = /\b(the|and|with|your?|of|to|for|this|that|from|by)\b/i;
const NOT_ENGLISH =
  /\b(und|der|für|wenn|les|des|pour|quand|para|cuando|quando|los|het|een|che|della|och|att|nie|jest)\b/i;
const SAYS_WHEN =
  /\b(when(ever)?|if|use[ds]?|using|useful|trigger\w*|invoke\w*|activat\w+|appl(y|ies)|before|after|during|while|asks?|asked|requests?|mentions?|wants?|needs?|for \w+ing)\b/i;
const FIRST_PERSON = /^(I|We)('m|'ll| am| can| will| help| make)\b|^Let me\b/;

/** Other languages get only the tests that need no knowledge of them. */
function isEnglish(text: string): boolean {
  if (!ENGLISH.test(text) || NOT_ENGLISH.test(text)) return false;
  const foreignLetters = text.match(/[\u00c0-\u1fff\u3000-\ud7ff]/g) ?? [];
  return foreignLetters.length < text.length / 50;
}

/** Text without its letter case, punctuation and filler words. */
const letters = (text: string): string =>
  text.toLowerCase().replace(/\b(the|a|skill)\b|[\s!-/:-@_]/g, '');

function weakness(text: string, name: string, mustSayWhen: boolean): string | undefined {
  if (text.length < 100 && letters(text) === letters(name)) return 'only repeats the name';
  if (TEMPLATE.test(text)) return 'is still a template';
  if (Buffer.byteLength(text) < 20) return 'says next to nothing';
  if (!mustSayWhen || SAYS_WHEN.test(text)) return undefined;
  if (FIRST_PERSON.test(text)) return 'is a slogan in the first person';
  return isEnglish(text) ? 'does not say when to use the skill' : undefined;
}

export const skillDescriptionWeak: Rule<SkillSubject> = {
  id: 'skill-description-weak',
  severity: 'info',
  summary: 'A description gives a model no reason to choose the skill.',
  explanation:
    'A model sees only the name and description when it decides. Say what the skill does and when to use it, in the words that a user would use. The tests for a slogan and for a missing "when" apply to English text only.',
  spec: 'Agent Skills, description field',
  bad: skill('name: report\ndescription: Report skill'),
  good: skill(),
  check({ fields, place }, report) {
    const field = fields.get('description');
    const text = field?.value.text.trim();
    if (!field || !text) return;
    const isManual = fields.get('disable-model-invocation')?.value.text === 'true';
    const mustSayWhen = !isManual && !fields.has('when_to_use');
    const fault = weakness(text, place.name, mustSayWhen);
    if (!fault) return;
    report(
      valueSpot(field),
      `The description ${fault}, so a model may never choose it. Say what it does, then "Use when …".`,
    );
  },
};

const MOST_LINES = 500;
const MOST_TOKENS = 5000;

function excessiveSize(body: string): string | undefined {
  const lines = body.split('\n').length;
  if (lines > MOST_LINES) return `${figure(lines)} lines, over the recommended ${MOST_LINES}`;
  const tokens = estimateTokens(body);
  if (tokens > MOST_TOKENS)
    return `about ${figure(tokens)} tokens, over the recommended ${figure(MOST_TOKENS)}`;
  return undefined;
}

export const skillBodyLong: Rule<SkillSubject> = {
  id: 'skill-body-long',
  severity: 'info',
  summary: "A skill's body is over 500 lines or about 5,000 tokens.",
  explanation:
    "The whole body enters the model's context when the skill is chosen. Files that it links to are read only when needed. Tokens are estimated at four bytes each.",
  spec: 'Agent Skills, Progressive disclosure',
  bad: skill(undefined, 'Step.\n'.repeat(501)),
  good: {
    ...skill(undefined, 'Follow [the steps](steps.md).\n'),
    'skills/report/steps.md': 'Step.\n',
  },
  check({ source, frontmatter: { bodyStart, state } }, report) {
    if (state !== 'present') return;
    const size = excessiveSize(source.text.slice(bodyStart).trimEnd());
    if (!size) return;
    report(
      source.lineAt(bodyStart - 1),
      `The body has ${size}, and all of it loads with the skill. Move details into linked files.`,
    );
  },
};
